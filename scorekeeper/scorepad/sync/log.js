// A game's log on the phone, which is held as an export, and its comparison with the server's.

import { isLink } from "../forecast/referee.js";
import { sameRules } from "./game.js";

/**
 * @import { Copy, Snapshot } from "./copies.js"
 * @import { Export, Game, LogEntry, Rules } from "../api/types.js"
 */

/** @param {Game} game with the name and rules that it began with @param {LogEntry[]} events @returns {Export} */
export function exported({ name, counted, rules }, events) {
  return { format_version: 2, name, counted, rules, events };
}

/** The phone's log with the waiting moves. Without a log, those come after blanks. @param {Copy} copy @returns {LogEntry[]} */
export const entriesOf = ({ log, game, waiting }) => [
  ...(log?.events ?? new Array(game.version).fill({})),
  ...waiting,
];

/** Every set of rules that the game has been played under. @param {Snapshot & { waiting?: LogEntry[] }} copy @returns {Rules[]} */
export const rulesIn = ({ game, log, waiting = [] }) =>
  [game, log, ...(log?.events ?? []), ...waiting].flatMap((part) => part?.rules ?? []);

/** An entry without the numbers that depend on its place in the log. @param {any} entry */
export function asMove({ version, undoes, redoes, dropped_from, ...move }) {
  return move.type === "join" ? { ...move, player: undefined } : move;
}

/** How many entries the phone's log and the server's begin with. @param {Copy} copy @param {Snapshot} theirs */
export function sharedEntries(copy, { log }) {
  const [mine, others, { version, updated_at }] = [entriesOf(copy), log?.events ?? [], copy.game];
  const sameStart = copy.log
    ? log && beginAlike(copy.log, log)
    : others[version - 1]?.at === updated_at;
  if (!sameStart) return 0;
  let shared = copy.log ? 1 : version;
  while (shared < mine.length && sameEntry(mine[shared], others[shared])) shared++;
  return shared;
}

/** @param {Export} mine @param {Export} theirs */
function beginAlike(mine, theirs) {
  const seats = (/** @type {Export} */ { events }) => events[0]?.players?.map(({ id }) => id);
  return String(seats(mine)) === String(seats(theirs)) && sameRules(mine.rules, theirs.rules);
}

/**
 * Whether the same was entered, at whatever time, so that what two phones both entered counts once.
 * @param {LogEntry | undefined} mine
 * @param {LogEntry | undefined} theirs
 */
export function sameEntry(mine, theirs) {
  if (!mine || !theirs || contentOf(mine) !== contentOf(theirs)) return false;
  return mine.rules && theirs.rules
    ? sameRules(mine.rules, theirs.rules)
    : !mine.rules === !theirs.rules;
}

/**
 * All that the scorer chose, but for the rules. A field that is new to the log counts by itself.
 * @param {LogEntry} entry
 */
function contentOf(entry) {
  const { at, game, rules, player, ...chosen } = asMove(entry);
  if (/^adjust$|_player$/.test(entry.type)) chosen.player = player; // elsewhere it is filled in
  return JSON.stringify(chosen, Object.keys(chosen).sort());
}

/** The entries that the phone has and the server lacks. @param {Copy} copy */
export const atStake = (copy) =>
  entriesOf(copy)
    .slice(Math.max(copy.conflict?.shared ?? copy.game.version, 1))
    // A link that the server has lost cannot be made again. Its game is asked about by itself.
    .filter((entry) => !isLink(entry) || entry.version > copy.game.version);

/**
 * What is left of the entries when each undo has cancelled its move. An undo of a move from before
 * them stays. A link to a rematch comes last, and the removal of one first.
 * @param {LogEntry[]} entries
 */
export function standing(entries) {
  /** @type {LogEntry[]} */
  const moves = [];
  /** What each undo took off `moves`, or null where it went on as a move. @type {(LogEntry | null)[]} */
  let undone = [];
  /** @type {{ link?: LogEntry, unlink?: LogEntry }} */
  let links = {};
  for (const entry of entries) {
    if (entry.type === "rematch") links.link = entry;
    else if (entry.type === "rematch_deleted")
      links = { unlink: links.link ? links.unlink : entry };
    else if (entry.type === "undo") {
      const move = moves.at(-1)?.type === "undo" ? undefined : moves.pop();
      if (!move) moves.push(entry);
      undone.push(move ?? null);
    } else if (entry.type === "redo" && undone.length) {
      const move = undone.pop();
      if (move) moves.push(move);
      else moves.pop();
    } else {
      moves.push(entry);
      undone = [];
    }
  }
  return [links.unlink ?? [], moves, links.link ?? []].flat();
}
