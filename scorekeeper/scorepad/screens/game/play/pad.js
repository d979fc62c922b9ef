// Entering a turn with one thumb. What is offered comes from `allowed` and `keep_options`.
//
// Each button has one place for the whole game, and is switched off rather than replaced:
// Farkle on the left, Bank on the right, and between them whatever does not end the turn.

import { h } from "../../../ui/dom.js";
import { askPoints } from "../../../ui/keypad.js";
import { nameOf } from "../../../ui/names.js";
import { die, icon } from "../../../ui/pictures.js";
import { words } from "../../../words/words.js";
import { chosenPlaces, cycle, prospect, toggle } from "./keep.js";
import { note, noted, pointOf } from "./tray.js";
import { roomOf } from "./turn.js";

/**
 * @typedef {import("../../../api/types.js").Game} Game
 * @typedef {import("../../../api/types.js").Turn} Turn
 * @typedef {import("../../../sync/session.js").Session} Session
 * @typedef {(() => unknown) | false | null | undefined} Act what a tap does, if anything
 */

const FACES = [1, 2, 3, 4, 5, 6];

/**
 * A button that keeps the keyboard's focus while it is off, which a disabled one would not.
 * @param {Act} act
 * @param {Record<string, unknown>} attributes
 * @param {import("../../../ui/dom.js").Child[]} content
 */
export const padButton = (act, attributes, ...content) =>
  h("button", { "aria-disabled": !act && "true", onclick: act || null, ...attributes }, content);

/** @param {Session} session @param {Game} game @param {Turn} turn */
export function pad(session, game, turn) {
  return [
    h("div.tray", {}, tray(session, game, turn), eraseButton(session, game, turn)),
    h("div.faces", {}, turn.roll ? rolled(session, turn) : faces(session, game, turn)),
    h("div.actions", {}, actions(session, game, turn)),
  ];
}

/**
 * Keys 1 to 6 change the keep. Any other key presses the button that names it.
 * @param {Session} session
 * @param {string} key
 */
export function onKey(session, key) {
  const turn = session.game?.turn;
  if (turn?.roll && FACES.includes(Number(key))) return cycle(session, turn, Number(key));
  const button = document.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}" i]`);
  if (button instanceof HTMLElement) button.click();
}

/** @param {Session} session @param {import("../../../api/types.js").Move} move */
const moving = (session, move) => () => session.attempt(session.enter(move));

/** @param {Session} session @param {Game} game @param {Turn} turn */
function tray(session, game, turn) {
  if (turn.roll) {
    const { keep } = prospect(game, turn);
    return h("span.hint", { class: !keep && "fault" }, keep ? words.toKeep : words.noKeep);
  }
  const entered = noted(turn) ?? [];
  if (turn.offer && !entered.length) {
    const label = words.piggyback(turn.offer.points, turn.offer.dice_left);
    const take = moving(session, { type: "piggyback" });
    return padButton(take, { class: "strong offer", "aria-keyshortcuts": "T" }, label);
  }
  const slots = Array.from({ length: turn.dice_left }, (_, place) => {
    const face = entered[place];
    if (!face) return h("span.slot");
    const onclick = () =>
      note(
        session,
        turn,
        entered.filter((_, other) => other !== place),
      );
    return h("button.plain", { "aria-label": words.takeOut(face), onclick }, die(face));
  });
  return h("span.slots", { role: "group", "aria-label": words.entered }, slots);
}

/**
 * The last die of a roll sent it, so erasing that one is an undo.
 * @param {Session} session
 * @param {Game} game
 * @param {Turn} turn
 */
function eraseButton(session, { last, undoable }, turn) {
  const entered = (!turn.roll && noted(turn)) || [];
  const justRolled = undoable?.type === "roll" && !last?.keep;
  const act = entered.length
    ? () => note(session, turn, entered.slice(0, -1))
    : justRolled && moving(session, { type: "undo" });
  const attributes = {
    class: "plain",
    "aria-label": words.erase,
    "aria-keyshortcuts": "Backspace",
    // Quick taps run on within a turn, but not back into the one before.
    "data-repeats": entered.length ? turn.number : last?.turn,
  };
  return padButton(act, attributes, icon("erase"));
}

/** @param {Session} session @param {Game} game @param {Turn} turn */
function faces(session, game, turn) {
  return FACES.map((face) => {
    const dice = [...(noted(turn) ?? []), face];
    const enter =
      dice.length < turn.dice_left
        ? () => note(session, turn, dice)
        : moving(session, { type: "roll", dice });
    const attributes = {
      class: "face",
      "aria-label": words.die(face),
      "aria-keyshortcuts": face,
      "data-repeats": pointOf(turn),
    };
    return padButton(game.allowed.includes("roll") && enter, attributes, die(face));
  });
}

/** @param {Session} session @param {Turn} turn */
function rolled(session, turn) {
  const places = chosenPlaces(turn);
  return (turn.roll ?? []).map((face, place) => {
    const chosen = places.includes(place);
    const scores = turn.keep_options.some((option) => option.dice.includes(face));
    return padButton(
      (scores || chosen) && (() => toggle(session, turn, place)),
      { class: "face", "aria-label": words.keepDie(face), "aria-pressed": String(chosen) },
      die(face),
    );
  });
}

/** @param {Session} session @param {Game} game @param {Turn} turn */
function actions(session, game, turn) {
  const { keep, points, bankable } = prospect(game, turn);
  const may = (/** @type {any} */ move) => game.allowed.includes(move);
  const farkle = moving(session, { type: "declare_farkle" });
  const rollOn = keep && moving(session, { type: "keep", dice: keep.dice });
  const bank = moving(
    session,
    keep ? { type: "keep", dice: keep.dice, bank: true } : { type: "bank" },
  );
  const typeIt = () =>
    askPoints(
      words.paperTitle(nameOf(game, turn.player)),
      words.paperHint(turn.minimum),
      (points) => session.enter({ type: "declare_turn", points }, game.version),
    );
  /** @param {Act} act @param {string | false} kind @param {string} key @param {string} label */
  const action = (act, kind, key, label) =>
    padButton(act, { class: kind, "aria-keyshortcuts": key }, label);
  return [
    action(may("declare_farkle") && farkle, "danger", "F", words.farkle),
    turn.roll
      ? action(rollOn, "strong", "R", words.rollOn(keep?.dice_left ?? 0))
      : action(may("declare_turn") && typeIt, false, "P", words.paper),
    action(
      bankable && bank,
      points > roomOf(game, turn) ? "danger" : "main",
      "B",
      words.bank(points),
    ),
  ];
}
