// A move in a turn and who is up after it, and an adjustment. The engine's are farkle/turns.py,
// farkle/seats.py and farkle/table.py.

import { Refusal } from "../api/http.js";
import { contains, keepOptions, mayBank, mustKeep, stakes } from "./implied.js";

/**
 * @import { Game, Last, Move, Player, Rules, Turn } from "../api/types.js"
 * @import { Keep } from "./implied.js"
 * @typedef {Game & { turn: Turn }} Playing
 * @typedef {Pick<Last, "dice" | "keep">} Shown the dice of a move
 */

const TURN_MOVES = ["roll", "keep", "bank", "piggyback"];
const MOST_POINTS = 1_000_000;
/** @type {Shown} */
const NO_DICE = { dice: null, keep: null };

/** @param {string} code @param {object} [facts] */
const refusal = (code, facts) => new Refusal({ code, ...facts });

const badPoints = () => refusal("invalid_request", { errors: [{ pointer: "/points" }] });

/** @param {number} points */
export const isScore = (points) => points % 50 === 0 && points >= 0 && points <= MOST_POINTS;

/** @param {number[]} dice @param {Rules} rules */
export const winsAtOnce = (dice, rules) =>
  rules.combinations.some((row) => row.wins && contains(dice, row.dice));

/**
 * @param {Game} before
 * @param {Move} move
 * @param {Keep[]} keeps
 * @returns {Game | null} null for a move that is not of a turn
 */
export function play(before, { type, player, dice = [], keep, bank = false, points = 0 }, keeps) {
  const { turn, rules } = before;
  if (!TURN_MOVES.includes(type) && !type.startsWith("declare_")) return null;
  if (!turn) throw refusal("game_finished");
  if (player && player !== turn.player) throw refusal("not_your_turn");
  if (rules.require_dice && type.startsWith("declare")) throw refusal("dice_required");
  if (turn.roll && !["keep", "declare_turn", "piggyback"].includes(type))
    throw refusal("keep_required");
  const game = { ...before, turn };
  const wins = winsAtOnce(dice, rules);
  const wrongCount = () => refusal("wrong_dice_count", { expected: turn.dice_left });
  switch (type) {
    case "roll": {
      if (dice.length !== turn.dice_left) throw wrongCount();
      if (wins) return win(game, { dice, keep: null });
      const best = keepOptions(dice, keeps, rules)[0]?.dice;
      const kept = keep ?? (bank ? best : null);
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
      if (!isScore(points)) throw badPoints();
      if (turn.roll || turn.points) throw refusal("turn_in_progress");
      return points
        ? bankTurn({ ...game, turn: { ...turn, points } }, NO_DICE, 0)
        : farkle(game, NO_DICE);
    case "piggyback":
      if (!turn.offer) throw refusal("no_offer");
      return goOn(game, { ...turn.offer, taken_over: turn.offer.points }, "piggybacked", NO_DICE);
    default:
      return null;
  }
}

/** @param {Game} game @param {Move} move @returns {Game} */
export function adjust(game, { player, points = 0 }) {
  const { rules } = game;
  if (!points || !isScore(Math.abs(points))) throw badPoints();
  if (!game.turn) throw refusal("game_finished");
  if (!game.players.some(({ id }) => id === player)) throw refusal("not_found");
  const players = game.players.map((one) => (one.id === player ? moved(game, one, points) : one));
  const reached = !rules.rounds && players.some(({ total }) => total >= rules.target);
  if (reached && !game.final_round) throw refusal("would_end_game");
  return { ...game, players };
}

/**
 * @param {number} number
 * @param {number} round
 * @param {number} player
 * @param {number[]} to_come
 * @param {Rules} rules
 * @returns {Turn}
 */
export const newTurn = (number, round, player, to_come, rules) => ({
  ...{ number, round, player, to_come, dice_left: rules.dice_count },
  ...{ points: 0, taken_over: 0, hot_dice: false, roll: null, offer: null },
  ...{ minimum: 0, penalty: 0, needed_to_lead: 0, keep_options: [], bankable_keeps: [] },
});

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
  if (turn.points > room) return passDice(writeDown(game, "overshot", shown, 0, {}));

  const opened = { opened: true, farkles_in_a_row: 0 };
  const banked = writeDown(game, "banked", shown, turn.points, opened);
  const reached = !game.final_round && !rules.rounds && total + turn.points >= rules.target;
  const next = passDice(reached ? { ...banked, final_round: finalRound(game) } : banked);
  const up = next.players.find(({ id }) => id === next.turn?.player);
  const mayTake = up?.id !== turn.player && (up?.opened || !rules.opening_minimum);
  if (!next.turn || !rules.piggyback || !offered || !mayTake) return next;
  return { ...next, turn: { ...next.turn, offer: { points: turn.points, dice_left: offered } } };
}

/** @param {Playing} game @param {Shown} shown */
function farkle(game, shown) {
  const { penalty, penaltyDue, farkles_in_a_row } = stakes(game);
  const run = { farkles_in_a_row: penaltyDue ? 0 : farkles_in_a_row + 1 };
  return passDice(writeDown(game, "farkle", shown, 0 - penalty, run));
}

/** @param {Playing} game @param {Shown} shown */
const win = (game, shown) => ({
  ...writeDown(game, "won", shown, 0, {}),
  turn: null,
  final_round: null,
});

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
    return { ...moved(game, player, change), ...changes, began: true, played: true };
  });
  return { ...game, players, last: lastMove(game.turn, outcome, shown, change) };
}

/** @param {Game} game @param {Player} player @param {number} change */
function moved(game, player, change) {
  // Only the order of `reached_at` matters.
  const latest = Math.max(...game.players.map(({ reached_at }) => reached_at));
  return change ? { ...player, total: player.total + change, reached_at: latest + 1 } : player;
}

/** @param {Game} game */
const activeIds = ({ players }) => players.filter(({ active }) => active).map(({ id }) => id);

/** @param {Playing} game */
function finalRound(game) {
  const { player, to_come } = game.turn;
  const active = activeIds(game);
  const later = to_come.filter((id) => active.includes(id));
  const earlier = active.filter((id) => id !== player && !later.includes(id));
  /** @type {Record<string, number[]>} */
  const owed = { final_round: [...later, ...earlier], finish_round: later };
  return { started_by: player, remaining: owed[game.rules.ending] ?? [] };
}

/** @param {Playing} game @returns {Game} */
function passDice(game) {
  const { turn, rules } = game;
  const over = { ...game, turn: null, final_round: null };
  const final_round = game.final_round && {
    ...game.final_round,
    remaining: game.final_round.remaining.filter((id) => id !== turn.player),
  };
  const mayPlay = final_round?.remaining ?? activeIds(game);
  const roundIsOver = !turn.to_come.some((id) => mayPlay.includes(id));
  if (roundIsOver && turn.round === rules.rounds) return over;
  const line = roundIsOver ? game.players.map(({ id }) => id) : turn.to_come;
  const up = line.find((id) => mayPlay.includes(id));
  if (up === undefined) return over;
  const [round, later] = [turn.round + Number(roundIsOver), line.slice(line.indexOf(up) + 1)];
  return { ...game, final_round, turn: newTurn(turn.number + 1, round, up, later, rules) };
}
