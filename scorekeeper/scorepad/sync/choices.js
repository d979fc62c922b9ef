// What the user can do with play that the server lacks: add it, keep it apart, or drop it.

import { append, change, create, forget, read, save } from "./copies.js";
import { atStake, entriesOf, sameEntry } from "./log.js";
import { send } from "./outbox.js";
import { ifFitting, pointOf } from "./position.js";
import { madeUpName, OWN } from "./start.js";

/**
 * @import { Copy, Entered } from "./copies.js"
 * @import { Game } from "../api/types.js"
 */

/**
 * The moves that can follow the server's game, and what they make of it if it has moved on.
 * @param {Copy} copy
 * @returns {{ moves: Entered[], game?: Game }}
 */
export function fitting(copy) {
  const { theirs, shared, problem } = copy.parted ?? {};
  if (!theirs || !shared || !copy.access?.score) return { moves: [] };
  // A restore can bring back a rematch, and no game is reopened while that stands.
  if (theirs.game.rematch && atStake(copy).some(({ type }) => type === "undo"))
    return { moves: [] };
  if (theirs.game.version === shared) return { moves: atStake(copy).slice(0, problem?.index) };

  // Play goes on from the very point that the server has come to, so no turn is entered twice.
  const steps = standing(copy, shared);
  const point = theirs.game.turn && pointOf(theirs.game.turn);
  const first = steps.findIndex(({ before: { turn } }) => (turn && pointOf(turn)) === point);
  const others = theirs.log?.events.slice(shared) ?? [];
  const offered = steps.filter(({ move }, place) =>
    move.type === "adjust"
      ? !others.some((entry) => sameEntry(move, entry))
      : first >= 0 && place >= first,
  );
  let reached = theirs;
  const moves = [];
  for (const { move } of offered) {
    const next = ifFitting(reached, [move]);
    if (!next) break;
    moves.push(move);
    reached = next;
  }
  return moves.length ? { moves, game: reached.game } : { moves };
}

/** The later moves that have not been undone, each with the game that it met. @param {Copy} copy @param {number} shared */
function standing(copy, shared) {
  const { game, earlier } = ifFitting(copy, copy.waiting) ?? copy;
  const entries = entriesOf(copy);
  /** @type {{ move: Entered, before: Game }[]} */
  const steps = [];
  for (let last = game.undoable; last && last.version > shared; ) {
    const { version } = last;
    const before = earlier.find((old) => old.version === version - 1);
    if (!before) break;
    steps.unshift({ move: entries[version - 1], before });
    last = before.undoable;
  }
  return steps;
}

/** Takes the server's version, and adds the given moves to it. @param {Copy} copy @param {Entered[]} [moves] from `fitting` */
export function giveWay(copy, moves = []) {
  const { theirs, shared = 0 } = copy.parted ?? {};
  if (!theirs) return forget(copy.name);
  const waiting = moves.map((move, at) => ({ ...move, version: theirs.game.version + at + 1 }));
  append(copy.name, waiting);
  const settled = copy.settled + copy.waiting.length;
  const entered = Math.min(copy.entered, shared);
  save({ ...copy, ...theirs, waiting, settled, entered, parted: undefined });
  send(copy.name);
}

/** An import would be refused as the moves were. @param {Copy} copy */
export const canKeep = ({ log, start, parted }) =>
  Boolean(log) && parted?.problem.index === undefined && !(start && !start.after);

/** The leaderboard has this evening's result already. @param {Copy} copy */
export const wouldCountTwice = ({ parted }) => parted?.theirs?.game.status === "finished";

/** Makes the phone's version a new game in its club, by importing its log. @param {Copy} copy @returns {string} its name */
export function keepApart(copy) {
  const name = madeUpName();
  const counts = !wouldCountTwice(copy);
  // An import links to no other game.
  const events = (copy.log?.events ?? []).map(({ game, counted, ...entry }) => ({
    ...entry,
    counted: counted && counts,
  }));
  const log = copy.log && { ...copy.log, counted: copy.log.counted && counts, events };
  const game = { ...copy.game, id: name, rematch: null };
  const own = { access: OWN, entered: game.version, start: { body: log ?? {} }, parted: undefined };
  create(name, { ...copy, ...own, game, log });
  const rematch = read(copy.next ?? "");
  if (rematch?.start) change(rematch.name, { start: { ...rematch.start, after: name } });
  giveWay({ ...copy, next: undefined });
  send(name);
  return name;
}
