// Which dice of the waiting roll are chosen, matched against the server's keep_options.

/**
 * @typedef {import("../client/types.js").Turn} Turn
 * @typedef {import("./session.js").Session} Session
 */

/**
 * Both sorted, as the server gives them.
 * @param {number[] | null} one
 * @param {number[] | null} other
 */
export const sameDice = (one, other) => String(one) === String(other);

/**
 * Places in the roll: those of the best keep until the player says otherwise.
 * @param {Session} session
 * @param {Turn} turn
 */
export function chosenPlaces(session, turn) {
  if (session.chosen) return session.chosen;
  const wanted = [...(turn.keep_options[0]?.dice ?? [])];
  return (turn.roll ?? []).flatMap((face, place) =>
    face === wanted[0] && wanted.shift() ? [place] : [],
  );
}

/**
 * Undefined while the chosen dice are no legal keep.
 * @param {Session} session
 * @param {Turn} turn
 */
export function chosenKeep(session, turn) {
  const places = chosenPlaces(session, turn);
  const faces = (turn.roll ?? []).filter((_, place) => places.includes(place));
  return turn.keep_options.find((option) => sameDice(option.dice, faces));
}

/** @param {Session} session @param {Turn} turn @param {number} place */
export function toggle(session, turn, place) {
  const places = chosenPlaces(session, turn);
  const chosen = places.includes(place)
    ? places.filter((other) => other !== place)
    : [...places, place];
  session.update({ chosen, fault: "" });
}

/**
 * From a keyboard: one fewer of that face, and after none, all of them.
 * @param {Session} session
 * @param {Turn} turn
 * @param {number} face
 */
export function cycle(session, turn, face) {
  const places = chosenPlaces(session, turn);
  const alike = (turn.roll ?? []).flatMap((shown, place) => (shown === face ? [place] : []));
  const last = alike.filter((place) => places.includes(place)).pop();
  if (last === undefined) session.update({ chosen: [...places, ...alike] });
  else toggle(session, turn, last);
}
