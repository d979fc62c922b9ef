// A whole turn by its points: one tap for a common score, and digits for the rest.

import { mayBank } from "../../../forecast/implied.js";
import { h } from "../../../ui/dom.js";
import { icon } from "../../../ui/pictures.js";
import { number, words } from "../../../words/words.js";
import { entering, idle, padButton, refused } from "./button.js";
import { unlessMeantForDice } from "./habits.js";
import { bankNote } from "./turn.js";

/**
 * @import { Child } from "../../../ui/dom.js"
 * @import { Action } from "./button.js"
 * @import { Play } from "./preview.js"
 */

const KEYS = [..."12345", "00", ..."67890", "50"];
/** Most banks are of 300, or a few steps above it. */
const USUAL_BANK = 300;
const STEPS_ABOVE = [0, 1, 2, 3, 4, 6];

/** @param {Play} play */
export function pointsPad(play) {
  const scores = commonScores(play).map((points) =>
    key(play, bankAtOnce(play, points), { class: "score" }, number(points)),
  );
  const keys = KEYS.map((digits) => {
    const attributes = { "data-repeats": true, "aria-keyshortcuts": digits.length === 1 && digits };
    return key(play, () => play.tray.addDigits(digits), attributes, digits);
  });
  return h("div.points-pad", {}, h("div.scores", {}, scores), keys);
}

/** @param {Play} play */
export function eraseDigit(play) {
  const { digits } = play.preview;
  const erase = () => play.tray.setDigits(digits.slice(0, -1));
  const names = { "aria-label": words.erase, "aria-keyshortcuts": "Backspace" };
  const action = digits ? erase : idle(words.nothingToErase);
  return key(play, action, { ...names, "data-repeats": true }, icon("erase"));
}

/** @param {Play} play @param {Action} action @param {object} attributes @param {Child} label */
function key(play, action, attributes, label) {
  const off = typeof action !== "function" && "true";
  const guarded = unlessMeantForDice(play, action);
  return padButton(play, guarded, { ...attributes, "aria-disabled": off }, label);
}

/** They follow from the rules alone, so that every player finds them in the same places. @param {Play} play */
function commonScores({ session: { keeps }, game: { rules } }) {
  const step = keeps.length && keeps.every(({ points }) => points % 100 === 0) ? 100 : 50;
  const least = Math.max(USUAL_BANK, rules.turn_minimum);
  return STEPS_ABOVE.map((steps) => least + steps * step);
}

/** @param {Play} play @param {number} points @returns {Action} */
function bankAtOnce(play, points) {
  const { game, turn, tray } = play;
  // After a 1, a tap on 300 may well mean 1,300.
  if (tray.typing) return refused(words.wasTyping(Number(tray.digits)));
  if (!mayBank({ ...game, turn }, points, false))
    return refused(bankNote(play, points) || words.refused);
  return () => {
    tray.setDigits("");
    return entering(play, { type: "declare_turn", points })();
  };
}
