// Entering a turn with one thumb. What is offered comes from `allowed` and `keep_options`.

import { askPoints } from "../parts/dialogs.js";
import { h } from "../parts/dom.js";
import { dice, die, iconButton } from "../parts/pictures.js";
import { number, words } from "../words/words.js";
import { chosenKeep, chosenPlaces, cycle, sameDice, toggle } from "./keep.js";
import { odds, oddsButton } from "./odds.js";
import { colourOf, nameOf } from "./standings.js";

/**
 * @typedef {import("../client/types.js").Game} Game
 * @typedef {import("../client/types.js").Turn} Turn
 * @typedef {import("./session.js").Session} Session
 */

const FACES = [1, 2, 3, 4, 5, 6];

/** @param {Session} session @param {Game} game */
export function pad(session, game) {
  const { turn } = game;
  if (!turn) return rematchButton(session, game);
  const keep = chosenKeep(session, turn);
  const [tray, faces, actions] = turn.roll ? keeping(session, turn) : rolling(session, game, turn);
  return [
    turnLine(game, turn, keep?.points ?? 0, true),
    odds(session, game, turn),
    h("div.tray.row", {}, tray, oddsButton(session)),
    h("div.faces", {}, faces),
    h("div.actions", {}, actions),
  ];
}

/**
 * @param {Game} game
 * @param {Turn} turn
 * @param {number} chosen the points of a keep not yet sent
 */
export function turnLine(game, turn, chosen, scoring = false) {
  const points = turn.points + chosen;
  const hint = scoring && !turn.roll && words.toRoll(turn.dice_left);
  const notes = [hint, points < turn.minimum && words.toBank(turn.minimum)].filter(Boolean);
  return h(
    "div.turn.row",
    { class: colourOf(turn.player), "aria-live": "polite" },
    h(
      "div.who",
      {},
      h("h2", {}, h("bdi", {}, nameOf(game, turn.player))),
      h("small", {}, notes.join(" · ")),
    ),
    !scoring && turn.roll && dice(turn.roll),
    h("div.gathered", {}, h("b", {}, number(points)), h("small", {}, words.thisTurn)),
  );
}

/**
 * Keys 1 to 6 and Backspace; R rolls on and B banks.
 * @param {Session} session
 * @param {string} key
 */
export function onKey(session, key) {
  const turn = session.game?.turn;
  if (!turn || session.sending) return;
  if (FACES.includes(Number(key))) (turn.roll ? cycle : enter)(session, turn, Number(key));
  else if (key === "Backspace") erase(session);
  else if (/^[a-z]$/i.test(key)) {
    const button = document.querySelector(`[aria-keyshortcuts="${key.toUpperCase()}"]`);
    if (button instanceof HTMLElement) button.click();
  }
}

/** @param {Session} session @param {Game} game @param {Turn} turn */
function rolling(session, game, turn) {
  const { entered, sending } = session;
  const may = (/** @type {string} */ move) => game.allowed.includes(move);
  const slots = Array.from({ length: turn.dice_left }, (_, place) => {
    const face = entered[place];
    return face ? die(face) : h("span.slot");
  });
  const paper = () =>
    askPoints(words.paperTitle(nameOf(game, turn.player)), words.paperHint, (points) =>
      // The version of when the keypad opened: another phone may enter this turn meanwhile.
      session.write("POST /turns", { points, expected_version: game.version }),
    );
  return [
    [
      h(
        "span.slots",
        { role: "img", "aria-label": `${words.entered}: ${entered.join(" ")}` },
        slots,
      ),
      iconButton("erase", words.erase, {
        "data-repeats": game.version,
        disabled: sending || !entered.length,
        onclick: () => erase(session),
      }),
    ],
    FACES.map((face) => {
      const onclick = () => enter(session, turn, face);
      return h(
        "button.face",
        {
          "data-repeats": game.version,
          "aria-label": words.die(face),
          disabled: sending || !may("roll"),
          onclick,
        },
        die(face),
      );
    }),
    [
      may("declare_farkle") &&
        action(session, "danger", words.farkle, "F", () => session.send("POST /farkles")),
      may("declare_turn") && action(session, "", words.paper, "P", paper),
      may("bank") &&
        action(session, "main", words.bank(turn.points), "B", () => session.send("POST /banks")),
    ],
  ];
}

/** @param {Session} session @param {Turn} turn */
function keeping(session, turn) {
  const places = chosenPlaces(session, turn);
  const keep = chosenKeep(session, turn);
  const bankable = keep && turn.bankable_keeps.some((faces) => sameDice(faces, keep.dice));
  const send = (/** @type {boolean} */ bank) => () =>
    session.send("POST /keeps", { dice: keep?.dice, bank });
  return [
    h("span.hint", { class: !keep && "wrong" }, keep ? words.toKeep : words.noKeep),
    (turn.roll ?? []).map((face, place) =>
      h(
        "button.face",
        {
          "aria-label": words.keepDie(face),
          "aria-pressed": String(places.includes(place)),
          disabled:
            session.sending || !turn.keep_options.some((option) => option.dice.includes(face)),
          onclick: () => toggle(session, turn, place),
        },
        die(face),
      ),
    ),
    [
      action(session, "strong", words.rollOn(keep?.dice_left ?? 0), "R", keep && send(false)),
      action(
        session,
        "main",
        words.bank(keep ? turn.points + keep.points : 0),
        "B",
        bankable && send(true),
      ),
    ],
  ];
}

/** @param {Session} session @param {Turn} turn @param {number} face */
function enter(session, turn, face) {
  session.update({ entered: [...session.entered, face], fault: "" });
  if (session.entered.length === turn.dice_left)
    session.send("POST /rolls", { dice: session.entered });
}

/** @param {Session} session */
const erase = (session) => session.update({ entered: session.entered.slice(0, -1) });

/**
 * @param {Session} session
 * @param {string} kind
 * @param {string} label
 * @param {string} key
 * @param {(() => void) | false | undefined} act
 */
function action(session, kind, label, key, act) {
  const disabled = session.sending || !act;
  return h("button", { class: kind, "aria-keyshortcuts": key, disabled, onclick: act }, label);
}

/** @param {Session} session @param {Game} game */
function rematchButton(session, game) {
  const { rematch } = game;
  const act = rematch ? () => session.goToRematch(rematch) : () => session.send("POST /rematch");
  const label = rematch ? words.toRematch : words.rematch;
  return (
    game.allowed.includes("rematch") &&
    h("div.actions", {}, action(session, "main", label, "M", act))
  );
}
