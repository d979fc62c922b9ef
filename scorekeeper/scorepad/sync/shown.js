// What the page shows of a game: the phone's copy, with the waiting moves forecast on it.

import { Refusal } from "../api/http.js";
import { forecast, isLink, newGame } from "../forecast/referee.js";
import { LONGEST_REPLAY } from "../forecast/replay.js";
import { samePlay } from "./game.js";
import { asMove } from "./log.js";
import { keepsFor } from "./tables.js";

/**
 * @import { Copy, Snapshot } from "./copies.js"
 * @import { Game, LogEntry, Move } from "../api/types.js"
 */

/**
 * Each copy's latest forecast, so that a tap does not work out all the waiting moves again.
 * @type {Map<string, { count: number, key: string, snapshot: Snapshot }>}
 */
const latest = new Map();

/** Without the other fields of a copy. @param {Snapshot} snapshot @returns {Snapshot} */
export const snapshotOf = ({ game, log, sheet }) => ({ game, log, sheet });

/**
 * What the moves lead to, and their entries as the server will log them. Gives null if only the
 * server can tell, and throws what the server would refuse.
 * @param {Snapshot} from
 * @param {(Move | LogEntry)[]} moves
 */
export function judge(from, moves) {
  let snapshot = from;
  /** @type {LogEntry[]} */
  const entries = [];
  for (const move of moves) {
    const next = forecast(snapshot, asMove(move), keepsFor) ?? linked(snapshot, move);
    if (!next) return null;
    snapshot = next;
    entries.push(next.game.entry);
  }
  return { snapshot, entries };
}

/**
 * A rematch can be started even where the log cannot be played again. Only the server then knows
 * what can still be undone.
 * @param {Snapshot} snapshot
 * @param {any} move
 * @returns {Snapshot | null}
 */
function linked({ game, log, sheet }, move) {
  if (!isLink(move)) return null;
  const entry = { ...move, version: game.version + 1 };
  const link = { version: entry.version, entry, rematch: move.game ?? null };
  return {
    game: { ...game, ...link, undoable: null, redoable: null, allowed: ["rematch"] },
    log: log && { ...log, events: [...log.events, entry] },
    sheet,
  };
}

/** What the moves lead to, or null for a refusal too. @param {Snapshot} from @param {(Move | LogEntry)[]} moves */
export function after(from, moves) {
  try {
    return judge(from, moves)?.snapshot ?? null;
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

/** With the waiting moves, as far as the phone can tell. @param {Copy} copy @returns {Snapshot} */
export function shown(copy) {
  const { name, game, log, waiting } = copy;
  const keyAt = (/** @type {number} */ count) =>
    JSON.stringify([game.id, game.version, game.updated_at, !log, waiting[count - 1]]);
  const held = latest.get(name);
  const fresh = { count: 0, snapshot: snapshotOf(copy) };
  let { count, snapshot } = held && held.key === keyAt(held.count) ? held : fresh;
  for (const move of waiting.slice(count)) {
    const next = after(snapshot, [move]);
    if (!next) break;
    [count, snapshot] = [count + 1, next];
  }
  if (count) latest.set(name, { count, key: keyAt(count), snapshot });
  else latest.delete(name);
  return snapshot;
}

/**
 * The server's game with its log and sheet, if the moves lead to it as forecast. That saves
 * fetching them.
 * @param {Snapshot} from
 * @param {LogEntry[]} moves
 * @param {Game} game
 * @returns {Snapshot | null}
 */
export function foreseen(from, moves, game) {
  const reached = after(snapshotOf(from), moves);
  const same = reached?.game.version === game.version && samePlay(reached.game, game);
  return same ? { ...snapshotOf(reached), game } : null;
}

/** An earlier version, by playing the log again. @param {Snapshot} snapshot @param {number} version */
export function rewound({ game, log }, version) {
  const [create, ...moves] = log?.events.slice(0, version) ?? [];
  if (!log || !create?.players || version > LONGEST_REPLAY) return null;
  const { id, open, created_at } = game;
  const about = { id, open, created_at, updated_at: created_at };
  const { name, counted, rules } = log;
  const start = newGame({ ...about, name, counted }, create.players, rules, create.next_player_id);
  const then = after(start, moves);
  return then && { ...then, game: { ...then.game, updated_at: then.game.entry.at } };
}
