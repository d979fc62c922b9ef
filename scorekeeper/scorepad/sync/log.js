// A game's log on the phone, which is held as an export, and its comparison with the server's.

/**
 * @import { Copy, Entered, Snapshot } from "./copies.js"
 * @import { Export, Game, LogEntry } from "../api/types.js"
 */

const NOT_MOVES = ["create", "rematch", "rematch_deleted"];

/** @param {Game} game with the name and rules that it began with @param {LogEntry[]} events @returns {Export} */
export function exported({ name, counted, rules }, events) {
  return { format_version: 2, name, counted, rules, events };
}

/** Until something is entered, the game itself tells its log. @param {Game} game */
export function firstLog(game) {
  const players = game.players.map(({ id, name }) => ({ id, name }));
  const create = { version: 1, type: "create", at: game.created_at, players };
  return game.version === 1 ? exported(game, [create]) : null;
}

/** The phone's log with the waiting moves. An old copy knows only those. @param {Copy} copy @returns {any[]} */
export const entriesOf = ({ log, game, waiting }) => [
  ...(log?.events ?? new Array(game.version).fill({})),
  ...waiting,
];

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

/** Rows of scoring come in any order, and a new release may have more rules. @param {Export} mine @param {Export} theirs */
function beginAlike(mine, theirs) {
  const options = Object.keys(mine.rules).filter((option) => option !== "combinations");
  const startOf = (/** @type {any} */ { events, rules }) => [
    events[0].players.map((/** @type {{ id: number }} */ { id }) => id),
    options.map((option) => rules[option]),
  ];
  return String(startOf(mine)) === String(startOf(theirs));
}

/** Whatever their times, so that what two phones both entered counts once. @param {any} one @param {any} other */
export const sameEntry = (one, other) => Boolean(other) && contentOf(one) === contentOf(other);

/** Without what the server fills in. @param {LogEntry} entry */
function contentOf({ type, dice, keep, bank, points, turn, name, active, seats, rules, player }) {
  const whose = /adjust|_player/.test(type) && player;
  const parts = [type, dice, keep, bank || null, points, turn, name, active, seats, !rules, whose];
  return JSON.stringify(parts);
}

/** The moves that the phone has and the server lacks. @param {Copy} copy @returns {Entered[]} */
export const atStake = (copy) =>
  entriesOf(copy)
    .slice(Math.max(copy.parted?.shared ?? copy.game.version, 1))
    .filter(({ type }) => !NOT_MOVES.includes(type));

/** Whether any of the moves undoes or redoes something from before them. @param {Entered[]} moves */
export function reachesBack(moves) {
  let [standing, undone] = [0, 0];
  return moves.some(({ type }) => {
    standing += type === "undo" ? -1 : 1;
    undone = type === "undo" ? undone + 1 : type === "redo" ? undone - 1 : 0;
    return standing < 0 || undone < 0;
  });
}
