// Reading a game as the server has it.

import { passKeysOn } from "../api/club.js";
import { allOf, ask, ignoreRefusal, isRefusal } from "../api/http.js";
import { identical } from "./game.js";
import { entriesOf, exported, rulesIn, sharedEntries } from "./log.js";
import { scoringTable } from "./rules.js";
import { foreseen, snapshotOf } from "./shown.js";
import { keepsFor } from "./tables.js";

/**
 * @import { Copy, Snapshot } from "./copies.js"
 * @import { Game } from "../api/types.js"
 */

/**
 * The game with its log and sheet. Only what cannot be forecast from `held` is fetched.
 * @param {string} id
 * @param {Snapshot | null} [held] what the server had before
 * @param {Game} [received] the game, if a stream or a reply has brought it
 * @returns {Promise<Snapshot>}
 */
export async function serverVersion(id, held, received) {
  /** @type {Game} */
  const game = received ?? (await ask({ path: `games/${id}` }));
  if (!keepsFor(game.rules)) await scoringTable(game.rules);
  if (!held?.log) return fetchWhole(game);
  if (identical(held.game, game)) return { ...snapshotOf(held), game };
  const { version, updated_at } = held.game;
  if (game.version === version + 1) return foreseen(held, [game.entry], game) ?? fetchWhole(game);
  const [last, ...since] = await allOf(`games/${id}/events?after=${version - 1}`);
  const intact = last?.at === updated_at;
  const missed = since.slice(0, game.version - version);
  return (intact && foreseen(held, missed, game)) || fetchWhole(game);
}

/** @param {Game} game @returns {Promise<Snapshot>} */
async function fetchWhole(game) {
  if (game.version === 1)
    return { game, log: exported(game, [game.entry]), sheet: { turns: [], adjustments: [] } };
  const path = `games/${game.id}`;
  const [events = [], played = [], adjustments = []] = await Promise.all(
    ["events", "turns", "adjustments"].map((list) => allOf(`${path}/${list}`)),
  );
  // Only an export tells how a game began whose name or rules have changed.
  const changed = events.some(({ type }) => type === "change_game");
  const log = changed ? await ask({ path: `${path}/export` }) : exported(game, events);
  const latest = await ask({ path });
  if (!identical(latest, game)) return serverVersion(game.id, null, latest);
  const turns = played.map(({ rolls, declared, ...turn }) => turn);
  const snapshot = { game, log, sheet: { turns, adjustments } };
  // A correction plays the log again, under each of the rules that the game has had.
  for (const rules of rulesIn(snapshot))
    if (!keepsFor(rules)) await scoringTable(rules).catch(ignoreRefusal);
  return snapshot;
}

/**
 * The game of a new copy, if the club has it already. Another phone may have kept the same game,
 * or the reply to this phone's request was lost too long ago for the server to remember.
 * @param {Copy} copy
 * @param {string} key the club's
 */
export async function alreadyMade(copy, key) {
  const { game, start } = copy;
  const until = new Date(Date.parse(game.created_at) + 1).toISOString();
  const needed = start?.body ? 1 : entriesOf(copy).length;
  /** @type {Game[]} */
  const sameTime = await allOf(`games?since=${game.created_at}&until=${until}`, key);
  for (const other of sameTime.filter(({ id }) => id !== start?.keptFrom)) {
    const theirs = await serverVersion(other.id, null, other);
    if (sharedEntries(copy, theirs) >= needed) return theirs;
  }
  return null;
}

/**
 * The newest game of that one's evening, if any is left. The links' keys go along.
 * @param {string} id
 * @returns {Promise<Game | null>}
 */
export async function newestAfter(id) {
  let newest = null;
  for (let at = id; at; ) {
    let next;
    try {
      newest = await ask({ path: `games/${at}` });
      next = newest.rematch;
    } catch (/** @type {any} */ error) {
      if (!isRefusal(error, "not_found")) throw error;
      next = error.problem.instead;
    }
    if (next) passKeysOn(at, next);
    at = next;
  }
  return newest;
}
