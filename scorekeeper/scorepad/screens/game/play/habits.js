// Taps that were already on their way when the pad changed by itself. They land on nothing.

import { nameOf } from "../../../ui/names.js";
import { words } from "../../../words/words.js";
import { entering, press, refused } from "./button.js";

/**
 * @import { Move } from "../../../api/types.js"
 * @import { Action } from "./button.js"
 * @import { Play } from "./preview.js"
 */

/** How long after its last die a turn's taps may still arrive. Nobody rolls anew so soon. */
const STILL_ARRIVING = 2000; // ms

/** @param {number} time by `performance.now()` */
const isRecent = (time) => performance.now() - time < STILL_ARRIVING;

/**
 * A last die that farkles ends the turn by itself. The Farkle, Roll or Bank that follows it out of
 * habit must not go to the next player, even with one die too many in between.
 * @param {Play} play
 * @param {Move} move
 */
export const unlessHabit = (play, move) => () => {
  const { dice, digits } = play.preview;
  const habit = isRecent(play.tray.filledAt) && dice.length <= 1 && !digits && farkledByDice(play);
  return habit ? play.sign.stop(habit) : entering(play, move)();
};

/**
 * The points come back by themselves after a turn with dice, and then a score lies where Erase was.
 * @param {Play} play
 * @param {Action} action
 */
export const unlessMeantForDice = (play, action) => () =>
  press(
    play,
    isRecent(play.tray.flippedAt) ? refused(farkledByDice(play) || words.flipped) : action,
  );

/** Says so if the last move was a whole roll that farkled. @param {Play} play */
export function farkledByDice({ game }) {
  const { last } = game;
  if (last?.outcome !== "farkle" || !last.dice) return false;
  return words.farkledAlready(nameOf(game, last.player), last.dice);
}
