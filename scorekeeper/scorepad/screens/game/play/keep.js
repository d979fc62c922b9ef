// Which dice of the waiting roll are chosen, matched against the server's keep_options.

import { note, noted, placesOf } from "./tray.js";

/**
 * @typedef {import("../../../api/types.js").Turn} Turn
 * @typedef {import("../../../sync/session.js").Session} Session
 */

/**
 * Both sorted, as the server gives them.
 * @param {number[] | null} one
 * @param {number[] | null} other
 */
const sameDice = (one, other) => String(one) === String(other);

/** Places in the roll: those of the best keep until the player says otherwise. @param {Turn} turn */
export const chosenPlaces = (turn) =>
  turn.roll ? (noted(turn) ?? placesOf(turn.keep_options[0]?.dice ?? [], turn.roll)) : [];

/**
 * Undefined while the chosen dice are no legal keep.
 * @param {Turn} turn
 */
function chosenKeep(turn) {
  const places = chosenPlaces(turn);
  const faces = (turn.roll ?? []).filter((_, place) => places.includes(place));
  return turn.keep_options.find((option) => sameDice(option.dice, faces));
}

/**
 * The turn as it would stand with the chosen keep.
 * @param {import("../../../api/types.js").Game} game
 * @param {Turn} turn
 */
export function prospect(game, turn) {
  const keep = chosenKeep(turn);
  return {
    keep,
    points: turn.points + (keep?.points ?? 0),
    hot: keep ? sameDice(keep.dice, turn.roll) : turn.hot_dice,
    bankable: keep
      ? turn.bankable_keeps.some((faces) => sameDice(faces, keep.dice))
      : game.allowed.includes("bank"),
  };
}

/** @param {Session} session @param {Turn} turn @param {number} place */
export function toggle(session, turn, place) {
  const places = chosenPlaces(turn);
  const others = places.filter((other) => other !== place);
  note(session, turn, places.includes(place) ? others : [...places, place]);
}

/**
 * From a keyboard: one fewer of that face, and after none, all of them.
 * @param {Session} session
 * @param {Turn} turn
 * @param {number} face
 */
export function cycle(session, turn, face) {
  const places = chosenPlaces(turn);
  const alike = (turn.roll ?? []).flatMap((shown, place) => (shown === face ? [place] : []));
  const last = alike.filter((place) => places.includes(place)).pop();
  if (last === undefined) note(session, turn, [...places, ...alike]);
  else toggle(session, turn, last);
}
