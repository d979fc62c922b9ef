// The parts of a game that follow from the rest: ranks, stakes, keeps and what is allowed. The
// engine's are farkle/state.py, farkle/stakes.py and farkle/allowed.py.

/**
 * @import { Game, Keep, Player, Rules, Turn } from "../api/types.js"
 * @import { LastWithOffer, Playing } from "./seats.js"
 */

const TURN_ENDINGS = ["banked", "farkle", "overshot", "forfeited", "won"];

/** @param {Game} game */
export const turnsFinished = ({ last }) =>
  last ? last.turn - Number(!TURN_ENDINGS.includes(last.outcome)) : 0;

/** @param {Turn} turn */
export const hasBegun = ({ points, roll }) => points > 0 || roll !== null;

/** The game as the server answers with it. @param {Game} game @param {Keep[]} keeps @returns {Game} */
export function filledIn(game, keeps) {
  const players = ranked(game);
  const turn = game.turn && filledInTurn({ ...game, turn: game.turn }, keeps);
  const status = !turn ? "finished" : game.final_round ? "final_round" : "playing";
  const winners = players
    .filter(({ rank, played }) => !turn && rank === 1 && played)
    .map(({ id }) => id);
  const last = game.last && withoutOffer(game.last);
  return { ...game, players, turn, last, status, winners, allowed: allowed(game) };
}

/** @param {LastWithOffer} last */
const withoutOffer = ({ dice_offered, ...last }) => last;

/** @param {number[]} dice @param {number[]} part */
export function contains(dice, part) {
  const count = (/** @type {number[]} */ faces, /** @type {number} */ face) =>
    faces.filter((other) => other === face).length;
  return part.every((face) => count(part, face) <= count(dice, face));
}

/** Best first. @param {number[]} roll @param {Keep[]} keeps @param {Rules} rules */
export const keepOptions = (roll, keeps, rules) =>
  keeps
    .filter(({ dice }) => contains(roll, dice))
    .map(({ dice, points }) => ({
      dice,
      points,
      dice_left: roll.length - dice.length || rules.dice_count,
    }))
    .sort(
      (one, other) =>
        other.points - one.points ||
        other.dice.length - one.dice.length ||
        Number(one.dice.join("")) - Number(other.dice.join("")),
    );

/** What banking and farkling would mean for the player who is up. @param {Playing} game */
export function stakes({ rules, players, turn }) {
  const { total, opened, farkles_in_a_row } = /** @type {Player} */ (
    players.find(({ id }) => id === turn.player)
  );
  const penaltyDue = rules.farkle_penalty > 0 && farkles_in_a_row + 1 >= rules.farkle_penalty_after;
  const most = rules.penalty_stops_at_zero ? Math.max(total, 0) : Infinity;
  return {
    total,
    farkles_in_a_row,
    penaltyDue,
    penalty: penaltyDue ? Math.min(rules.farkle_penalty, most) : 0,
    minimum: Math.max(rules.turn_minimum, opened ? 0 : rules.opening_minimum),
    room: rules.exact_target && !rules.rounds ? rules.target - total : Infinity,
  };
}

/** True after a piggyback, until the turn has a keep of its own. @param {Turn} turn */
export const mustKeep = ({ taken_over, points }) => taken_over > 0 && taken_over === points;

/** @param {Playing} game @param {number} points @param {boolean} hotDice */
export function mayBank(game, points, hotDice) {
  const { minimum, room } = stakes(game);
  const enough = points >= minimum || points === room;
  return points > 0 && enough && !(hotDice && game.rules.hot_dice_must_roll);
}

/** @param {Playing} game @param {Keep[]} keeps @returns {Turn} */
function filledInTurn(game, keeps) {
  const { turn, players, rules } = game;
  const { total, minimum, room, penalty } = stakes(game);
  const rivals = players.filter(({ id }) => id !== turn.player).map((rival) => rival.total);
  const options = turn.roll ? keepOptions(turn.roll, keeps, rules) : [];
  const bankable = options.filter(({ dice, points }) =>
    mayBank(game, turn.points + points, dice.length === turn.roll?.length),
  );
  return {
    ...turn,
    minimum: room > 0 ? Math.min(minimum, room) : minimum,
    penalty,
    needed_to_lead: Math.max(0, Math.max(...rivals) + 50 - total - turn.points),
    keep_options: options,
    bankable_keeps: bankable.map(({ dice }) => dice),
  };
}

/** @param {Game} game */
function ranked({ players, rules, turn, last }) {
  if (!last && players[0]?.played) return players; // an old result has its ranks written down
  const over = !turn && players.some(({ played }) => played);
  const wonOutright = (/** @type {Player} */ { id }) =>
    Number(over && last?.outcome === "won" && last.player === id);
  /** Below 0 if the first is ahead. @param {Player} one @param {Player} other */
  const merit = (one, other) =>
    wonOutright(other) - wonOutright(one) ||
    other.total - one.total ||
    (rules.ties === "first_to_reach" ? one.reached_at - other.reached_at : 0);
  // Whoever would win without having played goes below the others.
  const unearned = (/** @type {Player} */ one) =>
    Number(
      over && !one.played && players.every((other) => !other.played || merit(one, other) <= 0),
    );
  return players.map((player) => {
    const ahead = players.filter(
      (other) => (unearned(other) - unearned(player) || merit(other, player)) < 0,
    );
    return { ...player, rank: ahead.length + 1 };
  });
}

/** @param {Game} game */
function allowed(game) {
  const { turn, rules, players } = game;
  const due = turn && !turn.roll;
  const declare = due && !rules.require_dice;
  const moves = {
    roll: due,
    keep: turn?.roll,
    bank: due && !mustKeep(turn) && mayBank({ ...game, turn }, turn.points, turn.hot_dice),
    declare_keep: declare,
    declare_farkle: declare,
    declare_turn: declare && !turn.points,
    piggyback: turn?.offer,
    undo: game.undoable,
    redo: game.redoable,
    join: turn && !game.final_round && players.length < rules.max_players,
    finish: turn,
    rematch: game.rematch || (!turn && players.filter(({ active }) => active).length >= 2),
  };
  return /** @type {Game["allowed"]} */ (
    Object.entries(moves).flatMap(([move, may]) => (may ? [move] : []))
  );
}
