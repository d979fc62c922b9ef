// Reading a game as the server has it.

import { passKeysOn } from "../api/club.js";
import { allOf, ask, isRefusal } from "../api/http.js";
import { exported } from "./log.js";
import { foreseen, identical } from "./position.js";
import { knownTable, scoringTable } from "./rules.js";

/**
 * @import { Snapshot } from "./copies.js"
 * @import { Game } from "../api/types.js"
 */

/**
 * Most often only the new entries are fetched.
 * @param {string} id
 * @param {Snapshot} [held] what the server had before
 * @param {Game} [heard] the game, if a stream or a reply has brought it
 * @returns {Promise<Snapshot>}
 */
export async function serverVersion(id, held, heard) {
  /** @type {Game} */
  const game = heard ?? (await ask({ path: `games/${id}` }));
  if (!knownTable(game.rules)) await scoringTable(game.rules);
  if (!held?.log) return whole(game);
  const { version, updated_at } = held.game;
  const { log, sheet, earlier } = held;
  if (identical(held.game, game)) return { game, log, sheet, earlier };
  const [last, ...since] = await allOf(`games/${id}/events?after=${version - 1}`);
  const intact = last?.at === updated_at;
  return (intact && foreseen(held, since.slice(0, game.version - version), game)) || whole(game);
}

/** @param {Game} game @returns {Promise<Snapshot>} */
async function whole(game) {
  const path = `games/${game.id}`;
  const [events = [], played = [], adjustments = []] = await Promise.all(
    ["events", "turns", "adjustments"].map((list) => allOf(`${path}/${list}`)),
  );
  // Only an export tells how a game began whose name or rules have changed.
  const changed = events.some(({ type }) => type === "change_game");
  const log = changed ? await ask({ path: `${path}/export` }) : exported(game, events);
  const latest = await ask({ path });
  if (!identical(latest, game)) return serverVersion(game.id, undefined, latest);
  const turns = played.map(({ rolls, declared, ...turn }) => turn);
  return { game, log, sheet: { turns, adjustments }, earlier: [] };
}

/** The newest game of that one's evening, if any is left. The links' keys go along. @param {string} id */
export async function newestAfter(id) {
  for (let [at, newest] = [id, ""]; ; ) {
    let next;
    try {
      next = (await ask({ path: `games/${at}` })).rematch;
      newest = at;
    } catch (/** @type {any} */ error) {
      if (!isRefusal(error, "not_found")) throw error;
      next = error.problem.instead;
    }
    if (!next || next === newest) return newest;
    passKeysOn(at, next);
    at = next;
  }
}
