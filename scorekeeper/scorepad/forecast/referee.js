// What the server will make of a move, so that a tap shows at once and the table can play on
// without it. The server has the last word: its answer replaces this one.
//
// This folder is the only copy of the rules outside the engine, and a test holds the two equal.
// What scores is not here: the server lists it, as `keeps`.

import { begin, enter, undoable } from "./history.js";
import { filledIn } from "./implied.js";
import { cleanText, LONGEST_NOTE } from "./names.js";
import { refusal, Unknown } from "./refusals.js";
import { replayed } from "./replay.js";

export { isCorrection, turnsAdded } from "./corrections.js";
export { isLink } from "./history.js";
export { turnsFinished } from "./implied.js";
export { isTurnMove } from "./turns.js";

/**
 * @import { Export, Game, Keep, LogEntry, Move, Rules } from "../api/types.js"
 * @import { About } from "./history.js"
 * @import { KeepsOf, Sheet, State } from "./states.js"
 *
 * @typedef {object} Snapshot a game at one version, with its log and its sheet
 * @property {Game} game
 * @property {Export | null} log null if the phone does not have it
 * @property {Sheet} sheet
 */

/** What lies behind each game that was forecast here. @type {WeakMap<Game, State>} */
const states = new WeakMap();

/**
 * @param {Snapshot} snapshot
 * @param {Move} move
 * @param {(rules: Rules) => Keep[] | undefined} keepsFor every legal keep, if the phone knows them
 * @returns {Snapshot | null} null where only the server can tell. The game's `entry` is the move as
 *   the server will log it.
 * @throws {Refusal} if the server would refuse the move
 */
export function forecast(snapshot, move, keepsFor) {
  const { game, log, sheet } = snapshot;
  const keepsOf = askingOnce(keepsFor);
  const typed = cleaned(move);
  if (move.type === "join") {
    const id = nextPlayerId(snapshot);
    if (!id) return null;
    typed.player = id;
  }

  const from = (/** @type {State} */ state) => {
    const next = enter(state, typed, keepsOf);
    checkFilledIn(move, next.game.entry);
    const events = log && [...log.events, next.game.entry];
    return asSnapshot(next, game, log && events && { ...log, events }, keepsOf(next.game.rules));
  };
  return (
    unlessUnknown(() => from(states.get(game) ?? { game, sheet, hasPast: false })) ??
    unlessUnknown(() => from(replayed(snapshot, keepsOf)))
  );
}

/**
 * @param {About} about
 * @param {{ id: number, name: string }[]} seats
 * @param {Rules} rules
 * @param {number | null} [nextId] for a rematch, the `nextPlayerId` of the game before it
 */
export function newGame(about, seats, rules, nextId) {
  const players = seats.map(({ id, name }) => ({ id, name }));
  const next_player_id = nextId ?? Math.max(...players.map(({ id }) => id)) + 1;
  const entry = { version: 1, type: "create", at: about.created_at, players, next_player_id };
  const { name, counted } = about;
  const log = { format_version: 2, name, counted, rules, events: [entry] };
  return asSnapshot(begin(about, entry, rules), about, log, []);
}

/** An id is never given out again, even after an undo. Null with no log. @param {Snapshot} snapshot */
export function nextPlayerId({ log }) {
  const create = log?.events[0];
  if (!create) return null;
  const seated = (create.players ?? []).map(({ id }) => id);
  const joined = log.events.flatMap(({ type, player }) => (type === "join" && player) || []);
  return Math.max(create.next_player_id ?? 0, Math.max(...seated, ...joined) + 1);
}

/**
 * @param {State} state
 * @param {About} about
 * @param {Export | null} log
 * @param {Keep[]} keeps
 * @returns {Snapshot}
 */
function asSnapshot(state, { id, open, created_at, updated_at }, log, keeps) {
  const stored = { id, open, created_at, updated_at };
  const game = filledIn({ ...state.game, ...stored, undoable: undoable(state) }, keeps);
  states.set(game, state);
  return { game, log, sheet: state.sheet };
}

/** With its dice sorted and its text cleaned, as the server reads it. @param {Move} move @returns {Move} */
function cleaned(move) {
  const { type, dice, keep, name, note } = move;
  const clearsName = type === "change_game" && name?.trim() === "";
  return {
    ...move,
    dice: dice && [...dice].sort(),
    keep: keep?.length ? [...keep].sort() : undefined,
    name: clearsName ? "" : name === undefined ? name : cleanText(name, "/name"),
    note: note?.trim() ? cleanText(note, "/note", LONGEST_NOTE) : undefined,
  };
}

/** A move may say what the log will fill in, but must be right. @param {Move} move @param {LogEntry} entry */
function checkFilledIn(move, entry) {
  /** @type {("undoes" | "player" | "redoes" | "dropped_from")[]} */
  const fields = move.type === "undo" ? ["undoes"] : ["player", "redoes", "dropped_from"];
  if (fields.some((field) => move[field] && move[field] !== entry[field]))
    throw refusal("invalid_entry");
}

/** A replay needs the keeps for every move. @param {(rules: Rules) => Keep[] | undefined} keepsFor @returns {KeepsOf} */
function askingOnce(keepsFor) {
  /** @type {Map<Rules, Keep[]>} */
  const known = new Map();
  return (rules) => {
    const keeps = known.get(rules) ?? keepsFor(rules);
    if (!keeps) throw new Unknown();
    known.set(rules, keeps);
    return keeps;
  };
}

/** @param {() => Snapshot} work */
function unlessUnknown(work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof Unknown) return null;
    throw error;
  }
}
