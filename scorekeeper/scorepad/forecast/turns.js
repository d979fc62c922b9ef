// One turn: roll, keep, and bank or farkle. The engine's is farkle/turns.py.

import { contains, hasBegun, keepOptions, mayBank, mustKeep, stakes } from "./implied.js";
import { invalid, refusal } from "./refusals.js";
import { ended, passDice, playing, startFinalRound } from "./seats.js";

/**
 * @import { Game, Keep, Last, Move, Player, Rules, Turn } from "../api/types.js"
 * @import { Playing } from "./seats.js"
 * @typedef {Pick<Last, "dice" | "keep">} Shown the dice of a move
 */

const MOST_POINTS = 1_000_000;
/** @type {Shown} */
const NO_DICE = { dice: null, keep: null };

const TURN_MOVES = [
  ...["roll", "keep", "bank", "piggyback"],
  ...["declare_keep", "declare_farkle", "declare_turn"],
];

/** @param {{ type: string }} move */
export const isTurnMove = ({ type }) => TURN_MOVES.includes(type);

/** @param {number} points */
export const isScore = (points) => points % 50 === 0 && points >= 0 && points <= MOST_POINTS;

/** @param {number[]} dice @param {Rules} rules */
export const winsAtOnce = (dice, rules) =>
  rules.combinations.some((row) => row.wins && contains(dice, row.dice));

/**
 * @param {Game} before
 * @param {Move} move
 * @param {Keep[]} keeps
 * @returns {Game}
 */
export function play(before, move, keeps) {
  const { type, dice = [], keep, bank = false, points = 0 } = move;
  const game = playing(before, move.player);
  const { turn, rules } = game;
  if (rules.require_dice && type.startsWith("declare")) throw refusal("dice_required");
  if (turn.roll && !["keep", "declare_turn", "piggyback"].includes(type))
    throw refusal("keep_required");
  const wins = winsAtOnce(dice, rules);
  const wrongCount = () =>
    refusal("wrong_dice_count", { expected: turn.dice_left, got: dice.length });
  switch (type) {
    case "roll": {
      if (dice.length !== turn.dice_left) throw wrongCount();
      if (wins) return win(game, { dice, keep: null });
      const best = keepOptions(dice, keeps, rules)[0]?.dice;
      const kept = keep ?? (bank || move.keep_best ? best : null);
      if (kept) return setAside(game, { dice, keep: kept }, bank, keeps);
      if (!best) return farkle(game, { dice, keep: null });
      return goOn(game, { roll: dice, hot_dice: false }, "rolled", { dice, keep: null });
    }
    case "keep":
      if (!turn.roll) throw refusal("roll_required");
      return setAside(game, { dice: turn.roll, keep: dice }, bank, keeps);
    case "declare_keep":
      if (dice.length > turn.dice_left) throw wrongCount();
      if (wins) return win(game, { dice: null, keep: dice });
      return setAside(game, { dice: null, keep: dice }, bank, keeps);
    case "bank":
      if (!turn.points) throw refusal("roll_required");
      return bankTurn(game, NO_DICE, turn.dice_left);
    case "declare_farkle":
      return farkle(game, NO_DICE);
    case "declare_turn":
      return declareTurn(game, points);
    default:
      if (!turn.offer) throw refusal("no_offer");
      return goOn(game, { ...turn.offer, taken_over: turn.offer.points }, "piggybacked", NO_DICE);
  }
}

/** @param {Playing} game @param {number} points @param {number} offered the dice left for a piggyback */
export function declareTurn(game, points, offered = 0) {
  if (!isScore(points)) throw invalid("/points");
  if (hasBegun(game.turn)) throw refusal("turn_in_progress");
  if (!points) return farkle(game, NO_DICE);
  return bankTurn({ ...game, turn: { ...game.turn, points } }, NO_DICE, offered);
}

/** Gives up the turn. One that has not begun leaves no trace. @param {Playing} game */
export function forfeit(game) {
  if (!hasBegun(game.turn)) return passDice(game);
  return passDice(writeDown(game, "forfeited", { dice: game.turn.roll, keep: null }, 0, {}));
}

/** @param {Playing} game @param {Shown & { keep: number[] }} shown @param {boolean} bank @param {Keep[]} keeps */
function setAside(game, shown, bank, keeps) {
  const { keep } = shown;
  if (!contains(shown.dice ?? keep, keep)) throw refusal("keep_not_in_roll", { dice: keep });
  const worth = keeps.find(({ dice }) => String(dice) === String(keep))?.points;
  if (!worth) throw refusal("keep_does_not_score", { dice: keep });
  const left = game.turn.dice_left - keep.length;
  const [dice_left, points] = [left || game.rules.dice_count, game.turn.points + worth];
  const turn = { ...game.turn, dice_left, points, hot_dice: !left, roll: null };
  if (bank) return bankTurn({ ...game, turn }, shown, dice_left);
  return goOn(game, turn, left ? "kept" : "hot_dice", shown);
}

/** @param {Playing} game @param {Partial<Turn>} changes @param {Last["outcome"]} outcome @param {Shown} shown */
function goOn(game, changes, outcome, shown) {
  const turn = { ...game.turn, ...changes, offer: null };
  return { ...game, turn, last: lastMove(turn, outcome, shown, 0) };
}

/** @param {Playing} game @param {Shown} shown @param {number} offered the dice left for a piggyback */
function bankTurn(game, shown, offered) {
  const { turn, rules } = game;
  const { minimum, room, total } = stakes(game);
  if (mustKeep(turn) || (turn.hot_dice && rules.hot_dice_must_roll)) throw refusal("must_roll");
  if (!mayBank(game, turn.points, turn.hot_dice))
    throw refusal("below_minimum", { minimum, points: turn.points });
  const told = { ...shown, dice_offered: rules.piggyback ? offered : 0 };
  if (turn.points > room) return passDice(writeDown(game, "overshot", told, 0, {}));

  const opened = { opened: true, farkles_in_a_row: 0 };
  const banked = writeDown(game, "banked", told, turn.points, opened);
  const reached = !game.final_round && !rules.rounds && total + turn.points >= rules.target;
  return passDice(reached ? startFinalRound(banked) : banked);
}

/** @param {Playing} game @param {Shown} shown */
function farkle(game, shown) {
  const { penalty, penaltyDue, farkles_in_a_row } = stakes(game);
  const run = { farkles_in_a_row: penaltyDue ? 0 : farkles_in_a_row + 1 };
  return passDice(writeDown(game, "farkle", shown, 0 - penalty, run));
}

/** @param {Playing} game @param {Shown} shown */
const win = (game, shown) => ended(writeDown(game, "won", shown, 0, {}));

/** @param {Turn} turn @param {Last["outcome"]} outcome @param {Shown} shown @param {number} change */
const lastMove = ({ number, player, points }, outcome, shown, change) => ({
  ...{ turn: number, player, outcome, points, change },
  ...shown,
});

/**
 * @param {Playing} game
 * @param {Last["outcome"]} outcome
 * @param {Shown} shown
 * @param {number} change
 * @param {Partial<Player>} changes
 * @returns {Playing}
 */
function writeDown(game, outcome, shown, change, changes) {
  const players = game.players.map((player) => {
    if (player.id !== game.turn.player) return player;
    const played = player.played || outcome !== "forfeited";
    return { ...withChange(game, player, change), ...changes, began: true, played };
  });
  return { ...game, players, last: lastMove(game.turn, outcome, shown, change) };
}

/** The player with a changed total. @param {Game} game @param {Player} player @param {number} change */
export function withChange(game, player, change) {
  // Only the order of `reached_at` matters.
  const latest = Math.max(...game.players.map(({ reached_at }) => reached_at));
  return change ? { ...player, total: player.total + change, reached_at: latest + 1 } : player;
}
