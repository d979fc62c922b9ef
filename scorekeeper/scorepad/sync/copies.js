// The phone's copy of each game that it has opened, and the moves that it has entered there.
//
// Storage has no transactions, and tabs share it. So a tap only appends to `moves.NAME`, and the
// server's answers only replace `game.NAME`, which counts the moves that it has dealt with.

import { isStored, namesAfter, recall, remember } from "../api/storage.js";
import { firstLog } from "./log.js";

/** @import { Access, Adjustment, Export, Game, Move, Problem, SheetTurn } from "../api/types.js" */

/**
 * @typedef {Move & { at: string, version: number }} Entered `version` is the one it should get
 *
 * @typedef {object} Snapshot a game at one version, whole
 * @property {Game} game
 * @property {Export | null} log null in an old copy
 * @property {{ turns: SheetTurn[], adjustments: Adjustment[] }} sheet
 * @property {Game[]} earlier the versions before it, for an undo
 *
 * @typedef {object} Parting why the phone has play that the server lacks, until the user decides
 * @property {Problem} problem
 * @property {Snapshot | null} theirs the server's version, if it has one
 * @property {number} shared how many entries the two logs begin with
 *
 * @typedef {object} Own
 * @property {string} name the game's id, or the one made up for it when it began on this phone
 * @property {(Access & { key: string | null, stopped?: boolean }) | null} access
 * @property {number} settled how many of the phone's moves no longer wait
 * @property {Entered[]} waiting
 * @property {number} entered the latest version on the server that this phone entered, or 0
 * @property {number} used when the phone last opened it
 * @property {{ body: object, after?: string }} [start] what will make the game on the server;
 *   `after` names the copy that it is the rematch of
 * @property {string} [next] names the copy of a rematch that was begun on this phone
 * @property {Parting} [parted]
 *
 * @typedef {Snapshot & Own} Copy what the server had when they last agreed, and what waits
 */

/** How many of the latest copies keep what an undo needs, their log, and a place in the list. */
const KEPT = { earlier: 5, log: 30, game: 200 };

const NO_SHEET = { turns: [], adjustments: [] };

/** Fires "change" when any copy changes, in this tab or another. */
export const changes = new EventTarget();
const announce = () => changes.dispatchEvent(new Event("change"));
addEventListener("storage", announce);

/** @param {string} name @returns {Entered[]} */
const movesOf = (name) => recall(`moves.${name}`) ?? [];

/** @param {string} name @returns {Copy | null} */
export function read(name) {
  const stored = recall(`game.${name}`);
  if (!stored) return null;
  const { known, conflict, ...copy } = stored; // an earlier page's conflict is found anew
  /** @type {Entered[]} */
  const waiting = movesOf(name).slice(copy.settled);
  // A tab that had not yet seen these moves may have stored a game that already holds them.
  const before = known === copy.settled && waiting[0] && waiting[0].version - 1;
  const game =
    copy.earlier.find((/** @type {Game} */ { version }) => version === before) ?? copy.game;
  const events = copy.log?.events.slice(0, game.version);
  const log = events?.length === game.version ? { ...copy.log, events } : firstLog(game);
  return { entered: copy.settled && game.version, ...copy, name, waiting, game, log };
}

/** @param {Copy} copy */
export function save({ name, waiting, ...copy }) {
  remember(`game.${name}`, { ...copy, known: copy.settled + waiting.length });
  announce();
}

/** @param {string} name @param {Partial<Copy>} fields */
export function change(name, fields) {
  const copy = read(name);
  if (copy) save({ ...copy, ...fields });
}

/** @param {string} name @param {Entered[]} moves */
export function append(name, moves) {
  remember(`moves.${name}`, [...movesOf(name), ...moves]);
  announce();
}

/** @param {string} name @param {Pick<Copy, "game"> & Partial<Copy>} fields */
export function create(name, { waiting = [], ...fields }) {
  remember(`moves.${name}`, waiting);
  const blank = { log: null, sheet: NO_SHEET, earlier: [], access: null, entered: 0 };
  save({ ...blank, ...fields, name, waiting, settled: 0, used: Date.now() });
  thinOut();
}

/** @param {string} name */
export function forget(name) {
  remember(`game.${name}`, null);
  remember(`moves.${name}`, null);
  announce();
}

/** @param {string[]} names */
const readAll = (names) => names.flatMap((name) => read(name) ?? []);

/** The latest used first. */
export const copies = () =>
  readAll(namesAfter("game.")).sort((one, other) => other.used - one.used);

/** @param {string} id the server's, or the made-up one */
export const find = (id) => read(id) ?? copies().find(({ game }) => game.id === id) ?? null;

/** @param {Copy} copy */
export const isUnsent = (copy) => Boolean(copy.start || copy.parted) || copy.waiting.length > 0;

/** The copies that hold something which the server does not have. */
export const unsent = () => readAll(namesAfter("moves.")).filter(isUnsent);

/** @param {Copy} copy */
export const isSafe = ({ name }) => isStored(`game.${name}`) && isStored(`moves.${name}`);

function thinOut() {
  const all = copies();
  const followed = all.map(({ start }) => start?.after);
  for (const [place, copy] of all.entries()) {
    if (place < KEPT.earlier || isUnsent(copy) || followed.includes(copy.name)) continue;
    const bare = place >= KEPT.log && copy.sheet.turns.length > 0;
    if (place >= KEPT.game) forget(copy.name);
    else if (bare || recall(`moves.${copy.name}`)) {
      remember(`moves.${copy.name}`, null);
      const rest = bare && { log: null, sheet: NO_SHEET, entered: 0 };
      save({ ...copy, earlier: [], settled: 0, ...rest });
    }
  }
}
