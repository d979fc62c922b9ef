// A whole turn by its points: one tap for a common score, and digits for the rest.

import { h } from "../../../ui/dom.js";
import { withDigits } from "../../../ui/keypad.js";
import { icon } from "../../../ui/pictures.js";
import { number, words } from "../../../words/words.js";
import { moving, padButton } from "./button.js";
import { type, typed } from "./tray.js";
import { roomOf } from "./turn.js";

/**
 * @import { Game, Turn } from "../../../api/types.js"
 * @import { Session } from "../../../sync/session.js"
 */

const KEYS = [..."12345", "00", ..."67890", "50"];
/** Most banks are of 300, or a few steps above it. */
const USUAL_BANK = 300;
const STEPS_ABOVE = [0, 1, 2, 3, 4, 6];

/** @param {Session} session @param {Game} game @param {Turn} turn */
export function pointsPad(session, game, turn) {
  const scores = commonScores(session, game, turn).map((points) => {
    const declare = moving(session, { type: "declare_turn", points });
    // After a 1, a tap on 300 may well mean 1,300.
    const act = typed ? words.stillTyping(Number(typed)) : declare;
    return padButton(session, act, { class: "score" }, number(points));
  });
  const keys = KEYS.map((digits) => {
    const attributes = { "data-repeats": true, "aria-keyshortcuts": digits.length === 1 && digits };
    return padButton(session, () => type(session, withDigits(typed, digits)), attributes, digits);
  });
  return h("div.points-pad", {}, h("div.scores", {}, scores), keys);
}

/** @param {Session} session */
export function eraseDigit(session) {
  const act = typed ? () => type(session, typed.slice(0, -1)) : words.nothingToErase;
  const names = { "aria-label": words.erase, "aria-keyshortcuts": "Backspace" };
  return padButton(session, act, { ...names, "data-repeats": true }, icon("erase"));
}

/** @param {Session} session @param {Game} game @param {Turn} turn */
function commonScores({ keeps }, game, turn) {
  const room = roomOf(game, turn);
  const step = keeps.length && keeps.every(({ points }) => points % 100 === 0) ? 100 : 50;
  const least = Math.max(step, turn.minimum, Math.min(USUAL_BANK, room - 4 * step));
  return STEPS_ABOVE.map((steps) => least + steps * step).filter((points) => points <= room);
}
