// Who is up next, and when the game is over. The engine's is farkle/seats.py.

import { turnsFinished } from "./implied.js";
import { refusal, Unknown } from "./refusals.js";

/**
 * @import { Game, Last, Rules, Turn } from "../api/types.js"
 * @typedef {Game & { turn: Turn }} Playing a game that is not over
 * @typedef {Last & { dice_offered?: number }} LastWithOffer with the dice that a bank left for a
 *   piggyback, which the server tells only while the player who is up may take them
 */

/** @param {Game} game @param {number} [player] who must be up @returns {Playing} */
export function playing(game, player) {
  const { turn } = game;
  if (!turn) throw refusal("game_finished");
  if (player && player !== turn.player)
    throw refusal("not_your_turn", { current_player: turn.player });
  return { ...game, turn };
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

/** @param {Game} game */
export const activeIds = ({ players }) =>
  players.filter(({ active }) => active).map(({ id }) => id);

/** @param {Playing} game @returns {Playing} */
export function startFinalRound(game) {
  const { player, to_come } = game.turn;
  const active = activeIds(game);
  const later = to_come.filter((id) => active.includes(id));
  const earlier = active.filter((id) => id !== player && !later.includes(id));
  /** @type {Record<string, number[]>} */
  const owed = { final_round: [...later, ...earlier], finish_round: later };
  return { ...game, final_round: { started_by: player, remaining: owed[game.rules.ending] ?? [] } };
}

/** @param {Game} game @param {number} player */
export const finalRoundWithout = ({ final_round }, player) =>
  final_round && { ...final_round, remaining: final_round.remaining.filter((id) => id !== player) };

/** @param {Game} game @returns {Game} */
export const ended = (game) => ({ ...game, turn: null, final_round: null });

/** Goes on from the game's turn, which is over or was never begun. @param {Playing} game */
export function passDice(game) {
  const final_round = finalRoundWithout(game, game.turn.player);
  const { turn, rules } = game;
  const mayPlay = final_round?.remaining ?? activeIds(game);
  const roundIsOver = !turn.to_come.some((id) => mayPlay.includes(id));
  if (roundIsOver && turn.round === rules.rounds) return ended(game);
  const line = roundIsOver ? game.players.map(({ id }) => id) : turn.to_come;
  const up = line.find((id) => mayPlay.includes(id));
  if (up === undefined) return ended(game);
  const [round, later] = [turn.round + Number(roundIsOver), line.slice(line.indexOf(up) + 1)];
  const next = newTurn(turnsFinished(game) + 1, round, up, later, rules);
  return { ...game, final_round, turn: { ...next, offer: offerTo(game, up) } };
}

/** Nobody loses a turn or gets two. @param {Playing} game @param {number[]} seats @returns {Game} */
export function reseat(game, seats) {
  const players = seats.flatMap((seat) => game.players.filter(({ id }) => id === seat));
  if (seats.length !== game.players.length || new Set(players).size !== seats.length)
    throw refusal("wrong_seats");
  const { turn } = game;
  if (!turnsFinished(game))
    return passDice({ ...game, players, turn: { ...turn, round: 1, to_come: seats } });
  const to_come = seats.filter((id) => turn.to_come.includes(id));
  return { ...game, players, turn: { ...turn, to_come } };
}

/** What that player may take over from the turn before. @param {Playing} game @param {number} up */
function offerTo({ rules, players, last, turn }, up) {
  const onTheBoard =
    !rules.opening_minimum || players.some(({ id, opened }) => id === up && opened);
  if (!rules.piggyback || last?.outcome !== "banked" || last.player === up || !onTheBoard)
    return null;
  const dice_left = /** @type {LastWithOffer} */ (last).dice_offered ?? turn.offer?.dice_left;
  if (dice_left === undefined) throw new Unknown();
  return dice_left ? { points: last.points, dice_left } : null;
}
