// What happens around the turns: players come and go, and totals, rules and seats change. The
// engine's is farkle/table.py.

import { hasBegun } from "./implied.js";
import { invalid, refusal, Unknown } from "./refusals.js";
import { activeIds, ended, finalRoundWithout, passDice, playing, reseat } from "./seats.js";
import { forfeit, isScore, withChange } from "./turns.js";

/**
 * @import { Game, Move, Player, Rules } from "../api/types.js"
 * @import { LastWithOffer, Playing } from "./seats.js"
 */

const FEWEST_PLAYERS = 2;

/** @type {Record<string, (game: Game, move: Move) => Game>} */
export const TABLE_MOVES = {
  join,
  change_player: changePlayer,
  remove_player: removePlayer,
  adjust,
  change_game: changeGame,
  finish: finishEarly,
};

/** @param {Game} game */
export function finishEarly(game) {
  return ended(forfeit(playing(game)));
}

/** @param {{ id: number, name: string }} seat @returns {Player} */
export const newPlayer = ({ id, name }) => ({
  ...{ id, name, total: 0, rank: 1, active: true, farkles_in_a_row: 0, reached_at: 0 },
  ...{ opened: false, played: false, began: false },
});

/** The game with that player's name and activity changed, and nothing else. @param {Game} game @param {Move} move */
export function withPlayerChanged(game, { player, name, active }) {
  const was = seated(game, player);
  const changed = { ...was, name: name || was.name, active: active ?? was.active };
  return { ...game, players: game.players.map((one) => (one === was ? changed : one)) };
}

/** @param {Game} before @param {Move} move */
function join(before, { player: id = 0, name = "" }) {
  const game = beforeTarget(before);
  const players = [...game.players, newPlayer({ id, name })];
  checkRoom(game.rules, players.length);
  return { ...game, players, turn: { ...game.turn, to_come: [...game.turn.to_come, id] } };
}

/** @param {Game} before @param {Move} move @returns {Game} */
function changePlayer(before, move) {
  const changed = withPlayerChanged(before, move);
  const { id, active } = seated(changed, move.player);
  if (active === seated(before, id).active) return changed;
  if (active) return beforeTarget(changed);
  const game = playing(changed);
  if (!game.final_round) checkTwoStay(game);
  if (id === game.turn.player) return forfeit(game);
  return { ...game, final_round: finalRoundWithout(game, id) };
}

/** @param {Game} before @param {Move} move @returns {Game} */
function removePlayer(before, move) {
  const player = seated(before, move.player);
  const { turn } = playing(before);
  const isUp = player.id === turn.player;
  if (player.began || (isUp && hasBegun(turn))) throw refusal("has_played");
  const game = {
    ...beforeTarget(before),
    players: before.players.filter((other) => other !== player),
    turn: { ...turn, to_come: turn.to_come.filter((id) => id !== player.id) },
  };
  checkTwoStay(game);
  return isUp ? passDice(game) : game;
}

/** @param {Game} before @param {Move} move */
function adjust(before, { player, points = 0 }) {
  if (!points || !isScore(Math.abs(points))) throw invalid("/points");
  const game = playing(before);
  const own = seated(game, player);
  const players = game.players.map((one) => (one === own ? withChange(game, one, points) : one));
  return goingOn({ ...game, players });
}

/** @param {Game} before @param {Move} move */
function changeGame(before, { name = before.name ?? "", counted = before.counted, rules, seats }) {
  /** @type {Game} */
  let game = { ...before, name: name || null, counted };
  if (rules) game = changeRules(betweenTurns(game), rules);
  return seats ? reseat(betweenTurns(game), seats) : game;
}

/** @param {Playing} game @param {NonNullable<Move["rules"]>} overrides */
function changeRules(game, overrides) {
  const namesAll = Object.keys(game.rules).every((option) => option in overrides);
  if (overrides.preset && !namesAll) throw new Unknown(); // the presets are the server's
  const rules = /** @type {Rules} */ ({ ...game.rules, ...overrides });
  if (JSON.stringify(rules) === JSON.stringify(game.rules)) return game;
  checkRoom(rules, game.players.length);
  /** @type {LastWithOffer | null} */
  const last = game.last && { ...game.last, dice_offered: 0 };
  const turn = { ...game.turn, dice_left: rules.dice_count, offer: null };
  return goingOn({ ...game, rules, last, turn });
}

/** @param {Game} game @param {number | undefined} player */
function seated({ players }, player) {
  const found = players.find(({ id }) => id === player);
  if (!found) throw refusal("not_found");
  return found;
}

/** @param {Game} game */
function beforeTarget(game) {
  if (game.final_round) throw refusal("target_reached");
  return playing(game);
}

/** @param {Game} before */
function betweenTurns(before) {
  const game = beforeTarget(before);
  if (hasBegun(game.turn)) throw refusal("turn_in_progress");
  return game;
}

/** @param {Rules} rules @param {number} players */
function checkRoom({ max_players }, players) {
  if (players > max_players) throw refusal("too_many_players", { maximum: max_players });
}

/** @param {Game} game */
function checkTwoStay(game) {
  if (activeIds(game).length < FEWEST_PLAYERS)
    throw refusal("too_few_players", { minimum: FEWEST_PLAYERS });
}

/** Only a turn may bring the game to its end. @param {Playing} game */
function goingOn(game) {
  const { rules, turn, players, final_round } = game;
  const wouldEnd = rules.rounds
    ? turn.round > rules.rounds
    : !final_round && players.some(({ total }) => total >= rules.target);
  if (wouldEnd) throw refusal("would_end_game");
  return game;
}
