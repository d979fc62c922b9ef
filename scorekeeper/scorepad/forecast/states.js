// A game with its sheet and its past, and the step from one such state to the next.

import { turnsFinished } from "./implied.js";

/**
 * @import { Adjustment, Game, Keep, Move, Rules, SheetTurn } from "../api/types.js"
 *
 * @typedef {{ turns: SheetTurn[], adjustments: Adjustment[] }} Sheet
 * @typedef {(rules: Rules) => Keep[]} KeepsOf every legal keep under those rules
 *
 * @typedef {object} State never changed once made, so that it can point to earlier ones
 * @property {Game} game without the parts that `filledIn` works out
 * @property {Sheet} sheet
 * @property {boolean} hasPast whether its steps go back to the start of the game
 * @property {Step} [step] the latest move of the play, with every correction in place
 * @property {State} [undo] what an undo goes back to
 * @property {State} [redo] what a redo goes back to
 * @property {number} [shiftedAt] the version of the latest insertion or removal of a turn
 *
 * @typedef {object} ScriptedMove a move that can be played again, as in farkle/script.py
 * @property {Move} move where the type "whole_turn" is a corrected or inserted turn
 * @property {number} version of the entry that holds the move
 * @property {number} origin the version of the entry that first stood at this place
 * @property {boolean} endsTurn
 * @property {number} [diceOffered] what that entry left for a piggyback
 * @property {boolean} [mayFollowEnd] it forfeited a turn that has since been corrected or removed
 * @property {boolean} [implied] it is the end of a game that a correction would have reopened
 *
 * @typedef {ScriptedMove & { before: State }} Step
 */

/** @param {Game} before @param {Game} after */
export const endsTurn = (before, after) => turnsFinished(after) > turnsFinished(before);

/**
 * @param {State} before
 * @param {ScriptedMove} scripted
 * @param {Game} game as that move leaves it
 * @returns {State}
 */
export const stepped = (before, scripted, game) => ({
  ...before,
  game,
  sheet: writtenDown(before, scripted.move, game),
  step: { ...scripted, before },
});

/** @param {State} before @param {Move} move @param {Game} after @returns {Sheet} */
function writtenDown({ game, sheet }, { type, player = 0, points = 0, note }, after) {
  const { turns, adjustments } = sheet;
  const totalOf = (/** @type {number} */ whose) =>
    after.players.find(({ id }) => id === whose)?.total ?? 0;
  if (type === "adjust") {
    const line = { player, points, note: note ?? null, total: totalOf(player) };
    return { turns, adjustments: [...adjustments, { ...line, after_turn: turnsFinished(game) }] };
  }
  if (type === "remove_player")
    return { turns, adjustments: adjustments.filter((line) => line.player !== player) };
  if (!game.turn || !after.last || !endsTurn(game, after)) return sheet;
  const { number, round, taken_over } = game.turn;
  const { player: whose, outcome, points: gathered, change } = after.last;
  const scored = { outcome, points: gathered, change, total: totalOf(whose), taken_over };
  const line = /** @type {SheetTurn} */ ({ number, round, player: whose, ...scored });
  return { turns: [...turns, line], adjustments };
}
