// Adding a phone's play to a server's version that has parted from it: what can go in, and what
// would be left out.

import { isCorrection, isTurnMove, turnsAdded } from "../forecast/referee.js";
import { pointOf, sameTurn, scoreOf } from "./game.js";
import { atStake, entriesOf, sameEntry, standing } from "./log.js";
import { after, rewound, snapshotOf } from "./shown.js";

/**
 * @import { Copy, Snapshot } from "./copies.js"
 * @import { Game, LogEntry, SheetTurn } from "../api/types.js"
 */

/**
 * @typedef {object} Step an entry with the game that it met on the phone, if that is known
 * @property {LogEntry} entry
 * @property {Snapshot | null} before
 *
 * @typedef {object} Item one thing that was done at the table: a turn, or any other single move
 * @property {Step[]} steps
 * @property {LogEntry} entry the first
 * @property {Snapshot | null} before the game that the first met
 * @property {Snapshot | null} after the game that the last left
 */

/**
 * @param {Copy} copy one that is parted
 * @returns {{ base: Snapshot | null, items: Item[], leftOut: Item[], moves: LogEntry[], game?: Game, rewritten: boolean }}
 *   `base` is the last version that both sides have, and `items` all that only the phone has.
 *   `moves` follow the server's version and lead to `game`. `rewritten` says that a turn goes in
 *   as a correction, without its dice.
 */
export function merge(copy) {
  const { theirs, shared = 0, problem } = copy.conflict ?? {};
  const { base, items } = ownPlay(copy, Math.max(shared, 1));
  const nothing = { base, items, leftOut: items, moves: [], rewritten: false };
  if (!theirs) return nothing;

  const refusedFrom = shared + 1 + (problem?.index ?? Infinity);
  const accepted = (/** @type {LogEntry} */ { version }) => version < refusedFrom;
  if (theirs.game.version === shared && !items.every((item) => item.after)) {
    // The phone cannot work these out, but they follow the very version that they were made on.
    const leftOut = items.filter(({ entry }) => !accepted(entry));
    return { ...nothing, leftOut, moves: atStake(copy).filter(accepted) };
  }
  if (!base) return nothing;

  const result = new Merger(base, theirs, shared);
  const failed = items.filter(
    (item) => !(item.steps.every(({ entry }) => accepted(entry)) && result.add(item)),
  );
  // An undo that only made room for a turn to be entered again shares that turn's fate.
  const leftOut = failed.filter((item) => !isRetyped(item, items));
  const { moves, reached, rewritten } = result;
  return { base, items, leftOut, moves, rewritten, game: reached.game };
}

/** The turn that an item finished, as the sheet then showed it. @param {Item} item */
export const lineOf = ({ before, after }) =>
  before?.game.turn ? after?.sheet.turns[before.game.turn.number - 1] : undefined;

/** The turn that a correction names, on this sheet. @param {LogEntry} entry @param {Snapshot | null} snapshot */
export const turnNamed = ({ turn, before }, snapshot) =>
  snapshot?.sheet.turns[(turn ?? before ?? 0) - 1];

/** What stands of the phone's play after the shared entries. @param {Copy} copy @param {number} shared */
function ownPlay(copy, shared) {
  const { game, waiting } = copy;
  const base =
    shared < game.version
      ? rewound(copy, shared)
      : after(snapshotOf(copy), waiting.slice(0, shared - game.version));
  const versions = new Map([[shared, base]]);
  let snapshot = base;
  for (const entry of entriesOf(copy).slice(shared)) {
    snapshot = entry.version === game.version ? copy : snapshot && after(snapshot, [entry]);
    versions.set(entry.version, snapshot);
  }

  /** @type {Item[]} */
  const items = [];
  for (const entry of standing(atStake(copy))) {
    const step = { entry, before: versions.get(entry.version - 1) ?? null };
    const [left, last] = [versions.get(entry.version) ?? null, items.at(-1)];
    if (last && turnOf(step) && turnOf(step) === turnOf(last)) {
      last.steps.push(step);
      last.after = left;
    } else items.push({ ...step, steps: [step], after: left });
  }
  return { base, items };
}

/** The number of the turn that a move of play belongs to. @param {Step} step */
const turnOf = ({ entry, before }) =>
  entry.type && isTurnMove(entry) ? before?.game.turn?.number : undefined;

/** @param {Item} item @param {Item[]} items */
function isRetyped({ entry, before, after }, items) {
  const undone = entry.type === "undo" && before?.game.undoable;
  const number = undone && isTurnMove(undone) && after?.game.turn?.number;
  return Boolean(number) && items.some((item) => turnOf(item) === number);
}

/**
 * By how many places an entry moves the later turns along, and from which turn on.
 * @param {LogEntry} entry
 * @param {Snapshot} snapshot whose log has what it undoes or redoes
 */
function shiftOf(entry, { log }) {
  const move = log?.events[(entry.undoes ?? entry.redoes ?? 0) - 1] ?? entry;
  const places = turnsAdded(move);
  return { places: entry.undoes ? -places : places, from: move.turn ?? move.before ?? 0 };
}

/** The server's version, while the phone's items are added to it one by one. */
class Merger {
  /** @type {LogEntry[]} */
  moves = [];
  rewritten = false;
  /** The server's id for each player who joined on the phone. @type {Map<number, number>} */
  #ids = new Map();
  #base;
  /** What was entered elsewhere, and has not been matched with an item yet. */
  #others;
  #movedOn;
  /** Whether a turn's number may mean another turn on the server than on the phone. */
  #renumbered;
  /** How far the phone's own insertions and removals that were left out had moved its turns. */
  #ownShift = 0;
  /** Whether the phone took back play, and that was left out. */
  #wentBack = false;

  /** @param {Snapshot} base @param {Snapshot} theirs @param {number} shared */
  constructor(base, theirs, shared) {
    this.reached = theirs;
    this.#base = base;
    this.#others = standing(theirs.log?.events.slice(Math.max(shared, 1)) ?? []);
    this.#movedOn = this.#others.length > 0;
    this.#renumbered = this.#others.some((entry) => shiftOf(entry, theirs).places);
  }

  /** Gives whether the item is now in the game, or was there already. @param {Item} item */
  add(item) {
    const added = turnOf(item) ? this.#addTurn(item) : this.#addMove(item);
    if (added) return true;
    const { places } = shiftOf(item.entry, this.#base);
    this.#ownShift += places;
    this.#renumbered ||= places !== 0;
    this.#wentBack ||= item.entry.type === "undo";
    // Nothing of a player who could not join may go to another who has that id.
    if (item.entry.type === "join") this.#ids.set(item.entry.player ?? 0, -1);
    return false;
  }

  /**
   * How many places later the server has the phone's turns, or null if that cannot be told. Only
   * a change to turns that both sides have is sure to come before them.
   */
  #shift() {
    let shift = 0;
    for (const entry of this.#others) {
      const { places, from } = shiftOf(entry, this.reached);
      if (places && (this.#wentBack || from > this.#base.sheet.turns.length + shift)) return null;
      shift += places;
    }
    // Turns that the phone's own mending has put in their seats are not moved again.
    if (this.#ownShift) return shift === this.#ownShift ? 0 : null;
    return shift;
  }

  /** Whether the server has the same turns as the phone had before this one. @param {Item} item */
  #leadsUpTo({ before }) {
    return before?.sheet.turns.every((turn, at) =>
      this.#isSame(turn, this.reached.sheet.turns[at]),
    );
  }

  /**
   * Play goes on from the very point that the server has come to, so no turn is entered twice.
   * A turn that has been moved along goes to whoever is then up, as it does in the engine.
   * @param {Item} item
   */
  #addTurn(item) {
    const shift = this.#shift() ?? (this.#leadsUpTo(item) ? 0 : null);
    if (shift === null) return false;
    const here = this.reached.game.turn;
    const first = item.steps.findIndex(({ before }) => {
      const turn = before?.game.turn;
      if (!turn || !here) return false;
      const player = shift ? here.player : this.#idOf(turn.player);
      return pointOf({ ...turn, number: turn.number + shift, player }) === pointOf(here);
    });
    const moves = item.steps.map(({ entry }) => (shift ? { ...entry, player: undefined } : entry));
    if (first >= 0) return this.#enter(moves.slice(first));

    const line = lineOf(item);
    if (!line) return false;
    const there = this.reached.sheet.turns[line.number + shift - 1];
    if (shift) return Boolean(there && scoreOf(there) === scoreOf(line));
    if (this.#isSame(line, there)) return true;
    const old = this.#base.sheet.turns[line.number - 1];
    // The turn was undone and entered again here, while the server played on from the old one.
    const retyped = old?.player === line.player && sameTurn(old, there) && !this.#renumbered;
    const correction = { type: "correct", turn: line.number, points: scoreOf(line) };
    if (!retyped || !this.#enter([{ ...correction, at: item.entry.at }])) return false;
    this.rewritten = true;
    return true;
  }

  /** @param {Item} item */
  #addMove({ entry, before }) {
    const twin = this.#others.findIndex((other) => sameEntry(this.#withIds(entry), other));
    const [other] = twin < 0 ? [] : this.#others.splice(twin, 1);
    if (!other && !(before && this.#stillMeansTheSame(entry, before))) return false;
    // It may drop only the later play that the user was shown.
    const move = this.#movedOn ? { ...entry, drop_later: undefined } : entry;
    if (!other && !this.#enter([move])) return false;
    const joined = entry.type === "join" && (other ?? this.moves.at(-1))?.player;
    if (joined) this.#ids.set(entry.player ?? 0, joined);
    return true;
  }

  /** Some moves say only where their object is, and another may be there now. @param {LogEntry} entry @param {Snapshot} before */
  #stillMeansTheSame(entry, before) {
    const [mine, theirs] = [before.game, this.reached.game];
    if (entry.type === "undo") return mine.undoable?.version === theirs.undoable?.version;
    if (entry.type === "redo") return mine.redoable?.version === theirs.redoable?.version;
    if (entry.type === "rematch") return !theirs.rematch && !theirs.turn;
    if (entry.type === "rematch_deleted") return mine.rematch === theirs.rematch;
    if (!isCorrection(entry)) return true;
    return (
      !this.#renumbered && this.#isSame(turnNamed(entry, before), turnNamed(entry, this.reached))
    );
  }

  /** Enters all of the moves, or none. @param {any[]} moves */
  #enter(moves) {
    let reached = this.reached;
    const entries = [];
    for (const move of moves) {
      const next = after(reached, [this.#withIds(move)]);
      if (!next) return false;
      reached = next;
      entries.push(next.game.entry);
    }
    this.reached = reached;
    this.moves.push(...entries);
    return true;
  }

  /** @param {SheetTurn | undefined} mine @param {SheetTurn | undefined} theirs */
  #isSame(mine, theirs) {
    return sameTurn(mine && { ...mine, player: this.#idOf(mine.player) }, theirs);
  }

  /** @param {LogEntry} entry @returns {LogEntry} */
  #withIds(entry) {
    const { player, seats } = entry;
    const ids = seats?.map((id) => this.#idOf(id));
    return { ...entry, ...(player && { player: this.#idOf(player) }), ...(ids && { seats: ids }) };
  }

  /** @param {number} id */
  #idOf(id) {
    return this.#ids.get(id) ?? id;
  }
}
