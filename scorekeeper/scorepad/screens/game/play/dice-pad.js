// The tray and the six dice. A full tray is a roll, and is sent; fewer dice are what was set aside.

import { pointOf } from "../../../sync/position.js";
import { h } from "../../../ui/dom.js";
import { die, icon } from "../../../ui/pictures.js";
import { words } from "../../../words/words.js";
import { moving, padButton } from "./button.js";
import { chosenPlaces, toggle } from "./keep.js";
import { note, noted } from "./tray.js";

/**
 * @import { Game, Turn } from "../../../api/types.js"
 * @import { Session } from "../../../sync/session.js"
 */

const FACES = [1, 2, 3, 4, 5, 6];

/** @param {Session} session @param {Game} game @param {Turn} turn */
export const dicePad = (session, game, turn) =>
  h(
    "div.dice-pad",
    {},
    h("div.tray", {}, tray(session, turn), eraseDie(session, game, turn)),
    turn.roll ? rolled(session, turn) : faces(session, game, turn),
  );

/** @param {Session} session @param {Turn} turn */
function tray(session, turn) {
  if (turn.roll) return h("span.hint", {}, words.toKeep);
  const entered = noted(turn) ?? [];
  if (turn.offer && !entered.length) {
    const label = words.piggyback(turn.offer.points, turn.offer.dice_left);
    const take = moving(session, { type: "piggyback" });
    return padButton(session, take, { class: "strong offer", "aria-keyshortcuts": "T" }, label);
  }
  const slots = Array.from({ length: turn.dice_left }, (_, place) => {
    const face = entered[place];
    if (!face) return h("span.slot");
    const others = entered.filter((_, other) => other !== place);
    const attributes = { class: "plain", "aria-label": words.takeOut(face) };
    return padButton(session, () => note(session, turn, others), attributes, die(face));
  });
  return h("span.slots", { role: "group", "aria-label": words.entered }, slots);
}

/**
 * The last die of a roll sent it, so erasing that one is an undo.
 * @param {Session} session
 * @param {Game} game
 * @param {Turn} turn
 */
function eraseDie(session, { last, undoable }, turn) {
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
  return padButton(session, act || words.nothingToErase, attributes, icon("erase"));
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
    const act = game.allowed.includes("roll") ? enter : words.tooLong;
    return padButton(session, act, attributes, die(face));
  });
}

/** @param {Session} session @param {Turn} turn */
function rolled(session, turn) {
  const places = chosenPlaces(turn);
  return (turn.roll ?? []).map((face, place) => {
    const chosen = places.includes(place);
    const scores = turn.keep_options.some((option) => option.dice.includes(face));
    return padButton(
      session,
      scores || chosen ? () => toggle(session, turn, place) : words.noScore([face]),
      { class: "face", "aria-label": words.keepDie(face), "aria-pressed": String(chosen) },
      die(face),
    );
  });
}
