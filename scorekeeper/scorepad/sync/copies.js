// The phone's copy of each game that it has opened, and the moves that it has entered there.
//
// Storage has no transactions, and tabs share it. So a tap only appends to `moves.NAME`, and the
// server's answers only replace `game.NAME`, which counts the moves that it has dealt with.

import { isStored, namesAfter, recall, remember } from "../api/storage.js";

/** @import { Access, Adjustment, Game, Move, Problem, SheetTurn } from "../api/types.js" */

/**
 * @typedef {Move & { at: string, version: number }} Entered `version` is the one it should get
 * @typedef {{ version: number, at: string, turns: SheetTurn[], adjustments: Adjustment[] }} Sheet
 *
 * @typedef {object} Copy
 * @property {string} name the game's id, or the one made up for it when it began on this phone
 * @property {Game} game the server's, before the waiting moves
 * @property {Game[]} earlier the versions before it, for an undo
 * @property {Sheet} sheet as of its own version, which may lag
 * @property {(Access & { key: string | null, stopped?: boolean }) | null} access
 * @property {number} settled how many of the phone's moves no longer wait
 * @property {Entered[]} waiting
 * @property {number} used when the phone last opened it
 * @property {{ body: object, after?: string }} [start] what will make the game on the server;
 *   `after` names the copy that it is the rematch of
 * @property {string} [next] names the copy of a rematch that the server does not have yet
 * @property {{ problem: Problem, game: Game | null }} [conflict] why the moves cannot go in, and
 *   the game as the server has it
 */

const WHOLE_COPIES = 5;
const MOST_COPIES = 200;

/** @type {Sheet} */
export const NO_SHEET = { version: 0, at: "", turns: [], adjustments: [] };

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
  const { known, ...copy } = stored;
  /** @type {Entered[]} */
  const waiting = movesOf(name).slice(copy.settled);
  // A tab that had not yet seen these moves may have stored a game that already holds them.
  const before = known === copy.settled && waiting[0] && waiting[0].version - 1;
  const game = copy.earlier.find((/** @type {Game} */ { version }) => version === before);
  return { ...copy, name, waiting, game: game ?? copy.game };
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

/** @param {string} name @param {Game} game @param {Partial<Copy>} [more] */
export function create(name, game, more) {
  remember(`moves.${name}`, []);
  const blank = { earlier: [], sheet: NO_SHEET, access: null, settled: 0, waiting: [] };
  save({ name, game, ...blank, used: Date.now(), ...more });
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
export const isUnsent = (copy) => Boolean(copy.start) || copy.waiting.length > 0;

/** The copies that hold something which the server does not have. */
export const unsent = () => readAll(namesAfter("moves.")).filter(isUnsent);

/** @param {Copy} copy */
export const isSafe = ({ name }) => isStored(`game.${name}`) && isStored(`moves.${name}`);

/** Old copies keep only the game itself, which is enough for a list. */
function thinOut() {
  const all = copies();
  const followed = all.map(({ start }) => start?.after);
  for (const [place, copy] of all.entries()) {
    if (place < WHOLE_COPIES || isUnsent(copy) || followed.includes(copy.name)) continue;
    if (place >= MOST_COPIES) forget(copy.name);
    else if (copy.sheet.version || recall(`moves.${copy.name}`)) {
      remember(`moves.${copy.name}`, null);
      save({ ...copy, earlier: [], sheet: NO_SHEET, settled: 0 });
    }
  }
}
