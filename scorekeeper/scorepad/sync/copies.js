// Storing the phone's copy of each game that it has opened.
//
// Storage has no transactions, and tabs share it. So a tap only appends to `moves.NAME`, and all
// else only replaces `game.NAME`, which notes the last of those moves that it has taken in.

import { isStored, namesAfter, recall, remember } from "../api/storage.js";
import { afterTaps, stateOf } from "./states.js";

/** @import { Access, LogEntry, Problem } from "../api/types.js" */

/**
 * @typedef {import("../forecast/referee.js").Snapshot} Snapshot a game with its log and its sheet
 *
 * @typedef {object} Start how a game that began on the phone is made on the server
 * @property {object} [body] of the request for a new game or a rematch
 * @property {string} [after] names the copy that it is the rematch of
 * @property {string} [keptFrom] the id of the game that it was parted from. Its log is imported.
 * @property {string} [requestName] the Idempotency-Key of that import. Phones that keep the same
 *   version have the same, and so get one game even if they send it at the same moment.
 *
 * @typedef {object} Conflict why the phone has play that the server lacks
 * @property {Problem} problem has an `index` if the server refused that waiting move
 * @property {Snapshot | null} theirs the server's version, if it has one
 * @property {number} shared how many entries the two logs begin with
 *
 * @typedef {object} Own
 * @property {string} name the game's id, or the one made up for it when it began on this phone
 * @property {LogEntry[]} waiting the moves that follow the snapshot, and that the server lacks
 * @property {(Access & { key: string | null, stopped?: boolean }) | null} access
 * @property {boolean} entered whether this phone has entered any of the game's moves
 * @property {number} used when the phone last opened it
 * @property {string} [lastTap] the last of `moves.NAME` that has been taken in
 * @property {Start} [start]
 * @property {Conflict} [conflict]
 * @property {number} [deletedAt] the version at which this phone asked for it to be deleted
 * @property {string} [formerRematch] the id of a rematch that the server no longer links it to
 * @property {boolean} [wentBack] the latest change was that the server lost play
 *
 * @typedef {Snapshot & Own} Copy what the server had when they last agreed, and what waits
 */

/** Fires "change" when any copy changes, in this tab or another. */
export const changes = new EventTarget();
const announce = () => changes.dispatchEvent(new Event("change"));
addEventListener("storage", announce);

/** @param {string} name @returns {LogEntry[]} */
const tapsOf = (name) => recall(`moves.${name}`) ?? [];

/** @param {LogEntry} tap */
const idOf = ({ version, at }) => `${version} ${at}`;

/** @param {string} name @returns {Copy | null} */
export function read(name) {
  const stored = recall(`game.${name}`);
  if (!stored) return null;
  const taps = tapsOf(name);
  const ids = taps.map(idOf);
  const fresh = taps.slice(ids.lastIndexOf(stored.lastTap) + 1);
  return afterTaps({ ...stored, name, lastTap: ids.at(-1) ?? stored.lastTap }, fresh);
}

/** Stores the moves of a tap. @param {string} name @param {LogEntry[]} entries */
export function addTaps(name, entries) {
  remember(`moves.${name}`, [...tapsOf(name), ...entries]);
  announce();
}

/** @param {Copy} copy */
export function save(copy) {
  const { name, ...stored } = copy;
  // `unsent` looks only at the copies that have such a list.
  if (isUnsent(copy) && !recall(`moves.${name}`)) remember(`moves.${name}`, []);
  remember(`game.${name}`, stored);
  announce();
}

/**
 * Replaces a copy with what a function makes of it, and forgets it if that is null.
 * @param {string} name
 * @param {(copy: Copy) => Copy | null} next
 */
export function update(name, next) {
  const copy = read(name);
  const changed = copy && next(copy);
  if (changed === copy) return;
  if (changed) save(changed);
  else forget(name);
}

/** @param {string} name @param {Partial<Copy>} fields */
export const change = (name, fields) => update(name, (copy) => ({ ...copy, ...fields }));

/** @param {string} name @param {Snapshot & Partial<Copy>} fields */
export function create(name, fields) {
  save({ waiting: [], access: null, entered: false, ...fields, name, used: Date.now() });
}

/** @param {string} name */
export function forget(name) {
  remember(`game.${name}`, null);
  remember(`moves.${name}`, null);
  announce();
}

/** Frees the room of the taps that a copy has taken in. @param {Copy} copy one that is in step */
export function clearTaps(copy) {
  if (!recall(`moves.${copy.name}`)) return;
  save(copy);
  remember(`moves.${copy.name}`, null);
}

/** @param {string[]} names */
const readAll = (names) => names.flatMap((name) => read(name) ?? []);

/** The latest used first. */
export const copies = () =>
  readAll(namesAfter("game.")).sort((one, other) => other.used - one.used);

/** @param {string} id the server's, or the made-up one */
export const find = (id) => read(id) ?? copies().find(({ game }) => game.id === id) ?? null;

/** The copy of the game that this one is or was the rematch of. @param {Copy} copy */
export const earlierOf = ({ game: { id } }) =>
  copies().find(({ game, formerRematch }) => game.rematch === id || formerRematch === id);

/** @param {Copy} copy */
export const isUnsent = (copy) => stateOf(copy) !== "in_step";

/** The copies that hold something which the server does not have, the oldest game first. */
export const unsent = () =>
  readAll(namesAfter("moves."))
    .filter(isUnsent)
    .sort((one, other) => one.game.created_at.localeCompare(other.game.created_at));

/** False if closing the page would lose some of it. @param {Copy} copy */
export const isSafe = ({ name }) => isStored(`game.${name}`) && isStored(`moves.${name}`);
