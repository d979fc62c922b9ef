// What the user has tapped and not yet sent: the dice of the roll that is due, and the keep.
//
// Both are noted under the point in the game that they belong to, and stay there once the move
// is made. So an undo finds them again, and so does a reload.

import { recall, remember } from "../client/memory.js";

/**
 * @typedef {import("../client/types.js").Game} Game
 * @typedef {import("../client/types.js").Turn} Turn
 * @typedef {import("./session.js").Session} Session
 */

const MOST_NOTES = 100;

/** Faces where a roll is due, and places in the roll where one waits. @type {Map<string, number[]>} */
let notes = new Map();
/** Whether the latest move here was an undo or a redo. */
let retracing = false;

/** @param {Turn} turn */
export const pointOf = (turn) =>
  [turn.number, turn.player, turn.points, turn.dice_left, turn.roll].join(" ");

/** @param {string} id */
export function openTray(id) {
  const saved = recall("tray");
  notes = new Map(saved?.id === id ? saved.notes : []);
  retracing = false;
}

/** @param {Turn} turn */
export const noted = (turn) => notes.get(pointOf(turn));

/** @param {Session} session @param {Turn} turn @param {number[]} tapped */
export function note(session, turn, tapped) {
  notes.delete(pointOf(turn)); // so that it counts as the newest
  notes.set(pointOf(turn), tapped);
  save(session.id);
  session.update({ fault: "" });
}

/** @param {Session} session @param {import("../client/types.js").Move} move @param {number} [version] */
export function play(session, move, version) {
  retracing = ["undo", "redo"].includes(move.type);
  return session.enter(move, version);
}

/**
 * Sets the tray for the point that the game has come to.
 * @param {Game} before
 * @param {Game} game
 * @param {boolean} elsewhere another phone took it there
 */
export function followGame(before, { id, turn }, elsewhere) {
  if (turn && !(before.turn && pointOf(before.turn) === pointOf(turn))) {
    const point = pointOf(turn);
    const undone = before.last?.turn === turn.number ? before.last : null;
    if (elsewhere || !retracing) notes.delete(point);
    // A move from another phone has no note here, but the game told what it was.
    else if (!notes.has(point) && turn.roll && undone?.keep)
      notes.set(point, placesOf(undone.keep, turn.roll));
    else if (
      !notes.has(point) &&
      undone?.dice?.length === turn.dice_left &&
      !turn.roll &&
      !undone.keep
    )
      notes.set(point, undone.dice.slice(0, -1));
  }
  save(id);
}

/** The places of some dice in a roll, both sorted. @param {number[]} dice @param {number[]} roll */
export function placesOf(dice, roll) {
  const wanted = [...dice];
  return roll.flatMap((face, place) => (face === wanted[0] && wanted.shift() ? [place] : []));
}

/** @param {string} id */
const save = (id) => remember("tray", { id, notes: [...notes].slice(-MOST_NOTES) });
