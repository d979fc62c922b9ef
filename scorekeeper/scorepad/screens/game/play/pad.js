// Entering a turn with one thumb: by its dice, or by its points.
//
// Each button has one place for the whole game, and is switched off rather than replaced. The two
// that end a turn, Farkle and Bank, are at either end of the lowest row.

import { isScore } from "../../../forecast/turns.js";
import { h } from "../../../ui/dom.js";
import { words } from "../../../words/words.js";
import { padButton, press, refused } from "./button.js";
import { cycleKeep, dicePad } from "./dice-pad.js";
import { farkledByDice, unlessHabit } from "./habits.js";
import { eraseDigit, pointsPad } from "./points-pad.js";
import { bankNote, roomOf } from "./turn.js";
import { worth } from "./worth.js";

/**
 * @import { Action, Controls } from "./button.js"
 * @import { Play } from "./preview.js"
 */

/** A typed score above this is more likely two scores with a missed Bank between them. */
const TWO_SCORES = 10_000;

/** @param {Play} play */
export function pad(play) {
  const { game, turn, tray, preview } = play;
  const byPoints = tray.onPointsPad(game);
  /** @param {Action} action @param {string} kind @param {string} key @param {string} label */
  const button = (action, kind, key, label) =>
    padButton(play, action, { class: kind, "aria-keyshortcuts": key }, label);
  const overshoots = preview.points > roomOf(game, turn);
  return [
    byPoints ? pointsPad(play) : dicePad(play),
    h(
      "div.actions.of-turn",
      {},
      button(farkle(play), "danger", "F", words.farkle),
      button(otherPad(play), "other-pad", "P", byPoints ? words.byDice : words.byPoints),
      byPoints
        ? eraseDigit(play)
        : button(rollOn(play), "strong", "R", words.rollOn(preview.keep?.dice_left ?? 0)),
      button(bank(play), overshoots ? "danger" : "main", "B", words.bank(preview.points)),
    ),
  ];
}

/** @param {Play} play @returns {Action} */
function farkle(play) {
  if (!play.game.allowed.includes("declare_farkle"))
    return refused(whyOnlyRolls(play) || words.rollScores);
  return unlessHabit(play, { type: "declare_farkle" });
}

/** @param {Play} play @returns {Action} */
function otherPad(play) {
  const { game, tray } = play;
  if (!game.allowed.includes("declare_turn")) return refused(whyOnlyRolls(play) || words.begun);
  return () => tray.choosePad(!tray.onPointsPad(game));
}

/** @param {Play} play @returns {Action} */
function rollOn(play) {
  const { keep, rollOn } = play.preview;
  return keep ? unlessHabit(play, rollOn) : refused(whatIsWrong(play) || words.diceFirst);
}

/** @param {Play} play @returns {Action} */
function bank(play) {
  const { bankable, bank, points } = play.preview;
  if (!bankable) return refused(whatIsWrong(play) || bankNote(play) || words.diceFirst);
  // The sign ends the typing, so a score that really is this large is banked by the next tap.
  if (play.tray.typing && points > Math.max(TWO_SCORES, play.game.rules.target))
    return () => play.sign.stop(words.twoScores(points));
  return unlessHabit(play, bank);
}

/** @param {Play} play */
function whyOnlyRolls({ game: { allowed, rules } }) {
  const full = !allowed.includes("roll") && !allowed.includes("keep");
  return full ? words.tooLong : rules.require_dice && words.diceRequired;
}

/** What is wrong with the dice or the digits in the tray, if anything. @param {Play} play */
function whatIsWrong(play) {
  const { session, game, turn, tray } = play;
  const { dice, digits, keep, points } = play.preview;
  if (tray.onPointsPad(game)) {
    if (!digits) return words.pointsFirst;
    return points ? !isScore(points) && words.badPoints : words.zeroIsFarkle;
  }
  if (!dice.length) return farkledByDice(play);
  if (keep) return false;
  return game.rules.require_dice && !turn.roll ? words.diceRequired : worth(session, game, dice);
}

/**
 * Keys 1 to 6 change the keep of a waiting roll. Any other key presses the button that names it.
 * @param {Controls} controls
 * @param {Play | null} play null once the game is over
 * @param {string} key
 */
export function onKey({ sign, tray }, play, key) {
  if (!play && /^([\dbfr]|Backspace)$/i.test(key)) return sign.mention(words.overAlready);
  if (play?.turn.roll && /^[1-6]$/.test(key)) {
    const face = Number(key);
    const inRoll = play.turn.roll.includes(face);
    return press(play, inRoll ? () => cycleKeep(play, face) : refused(words.rollWaits));
  }
  buttonFor(key)?.click();
  if (tray.typing && /^\d$/.test(key)) buttonFor("B")?.focus(); // so that Enter banks
}

/** @param {string} key @returns {HTMLElement | null} */
const buttonFor = (key) => document.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}" i]`);
