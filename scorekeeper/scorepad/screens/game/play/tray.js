// What the user has tapped and not yet sent: dice, the keep of a roll, or the digits of a score.
//
// Dice and keeps are noted under the point in the game that they belong to, and stay there once the move
// is made. So an undo finds them again, and so does a reload.

import { recall, remember } from "../../../api/storage.js";
import { pointOf } from "../../../sync/position.js";
import { words } from "../../../words/words.js";

/**
 * @typedef {import("../../../api/types.js").Game} Game
 * @typedef {import("../../../api/types.js").Turn} Turn
 * @typedef {import("../../../sync/session.js").Session} Session
 */

const MOST_NOTES = 100;
const MOST_GAMES = 50;

/** Faces where a roll is due, and places in the roll where one waits. @type {Map<string, number[] | undefined>} */
let notes = new Map();
let byPoints = false;
export let typed = "";

/** @param {string} id */
export function openTray(id) {
  const saved = recall("tray");
  notes = new Map(saved?.id === id ? saved.notes : []);
  // A game that is new to this phone, such as a rematch, is entered as the last one was.
  usePad(id, (pads().find(([game]) => game === id) ?? pads().at(-1))?.[1] ?? false);
}

/** Whether each game is entered by points, the latest opened last. @returns {[string, boolean][]} */
const pads = () => recall("pads") ?? [];

/** @param {string} id @param {boolean} points */
function usePad(id, points) {
  [byPoints, typed] = [points, ""];
  remember("pads", [...pads().filter(([game]) => game !== id), [id, points]].slice(-MOST_GAMES));
}

/** @param {Session} session @param {boolean} points */
export function choosePad(session, points) {
  usePad(session.id, points);
  session.update({ fault: "" });
}

/** A turn that another phone began with dice is played out with dice. @param {Game} game */
export const onPointsPad = (game) => byPoints && game.allowed.includes("declare_turn");

/** An undo that the server has yet to answer may lead to another turn. @param {Session} session */
function mustWait(session) {
  if (session.sending) session.update({ fault: words.refusals.unsent?.({}) });
  return session.sending;
}

/** @param {Session} session @param {string} digits */
export function type(session, digits) {
  if (mustWait(session)) return;
  typed = digits;
  session.update({ fault: "" });
}

/** @param {Turn} turn */
export const noted = (turn) => notes.get(pointOf(turn));

/** @param {Session} session @param {Turn} turn @param {number[]} tapped */
export function note(session, turn, tapped) {
  if (mustWait(session)) return;
  notes.delete(pointOf(turn)); // so that it counts as the newest
  notes.set(pointOf(turn), tapped);
  save(session.id);
  session.update({ fault: "" });
}

/**
 * Sets the tray for the point that the game has come to, whichever phone took it there.
 * @param {Game} before
 * @param {Game} game
 */
export function followGame(before, { id, turn, undoable, redoable }) {
  if (turn && pointOf(turn) !== (before.turn && pointOf(before.turn))) {
    typed = "";
    const undid = redoable && redoable.version === before.undoable?.version;
    const redid = undoable && undoable.version === before.redoable?.version;
    if (undid) notes.set(pointOf(turn), noted(turn) ?? tapsOf(before.last, turn));
    else if (!redid) notes.delete(pointOf(turn));
  }
  save(id);
}

/**
 * What would have been tapped for a move that was entered on another phone.
 * @param {Game["last"]} move
 * @param {Turn} turn as it was before that move
 */
function tapsOf(move, turn) {
  if (move?.turn !== turn.number) return undefined;
  if (turn.roll) return move.keep ? placesOf(move.keep, turn.roll) : undefined;
  if (!move.dice) return move.keep ?? undefined;
  return move.keep ? undefined : move.dice.slice(0, -1);
}

/** The places of some dice in a roll, both sorted. @param {number[]} dice @param {number[]} roll */
export function placesOf(dice, roll) {
  const wanted = [...dice];
  return roll.flatMap((face, place) => (face === wanted[0] && wanted.shift() ? [place] : []));
}

/** @param {string} id */
const save = (id) =>
  remember("tray", { id, notes: [...notes].filter(([, tapped]) => tapped).slice(-MOST_NOTES) });
