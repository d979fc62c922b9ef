// What the scorer has chosen: dice of the waiting roll, dice in the tray, or a typed score.

import { mayBank } from "../../../forecast/implied.js";
import { isScore, winsAtOnce } from "../../../forecast/turns.js";
import { note, noted, onPointsPad, placesOf, typed } from "./tray.js";

/**
 * @import { Game, Move, Turn } from "../../../api/types.js"
 * @import { Session } from "../../../sync/session.js"
 */

/** Places in the roll: those of the best keep until the player says otherwise. @param {Turn} turn */
export const chosenPlaces = (turn) =>
  turn.roll ? (noted(turn) ?? placesOf(turn.keep_options[0]?.dice ?? [], turn.roll)) : [];

/** Sorted. @param {Game} game @param {Turn} turn */
function chosenDice(game, turn) {
  if (turn.roll) return turn.roll.filter((_, place) => chosenPlaces(turn).includes(place));
  return onPointsPad(game) ? [] : [...(noted(turn) ?? [])].sort();
}

/**
 * Undefined while the dice are no legal keep.
 * @param {Session} session
 * @param {Game} game
 * @param {Turn} turn
 * @param {number[]} dice
 */
function keepOf({ keeps }, game, turn, dice) {
  const same = (/** @type {{ dice: number[] }} */ keep) => String(keep.dice) === String(dice);
  if (turn.roll) return turn.keep_options.find(same);
  if (!game.allowed.includes("declare_keep")) return undefined;
  const keep = winsAtOnce(dice, game.rules) ? { dice, points: 0 } : keeps.find(same);
  return keep && { ...keep, dice_left: turn.dice_left - dice.length };
}

/** @param {Turn} turn @param {number[]} dice @returns {{ rollOn: Move, bank: Move }} */
export function movesWith(turn, dice) {
  const rollOn = { type: turn.roll ? "keep" : "declare_keep", dice };
  return { rollOn, bank: dice.length ? { ...rollOn, bank: true } : { type: "bank" } };
}

/**
 * The turn as it would stand with what is chosen, and the moves that would take it on.
 * @param {Session} session
 * @param {Game} game
 * @param {Turn} turn
 */
export function prospect(session, game, turn) {
  const dice = chosenDice(game, turn);
  const keep = keepOf(session, game, turn, dice);
  const hot = keep ? dice.length === turn.dice_left : turn.hot_dice && !dice.length;
  const chosen = { dice, keep, hot, ...movesWith(turn, dice) };
  const enough = (/** @type {number} */ points) => mayBank({ ...game, turn }, points, hot);
  if (onPointsPad(game) && typed) {
    const points = Number(typed);
    const bankable = isScore(points) && (!points || enough(points));
    return { ...chosen, points, bankable, bank: { type: "declare_turn", points } };
  }
  const points = turn.points + (keep?.points ?? 0);
  const bankable = keep
    ? winsAtOnce(dice, game.rules) || enough(points)
    : !dice.length && game.allowed.includes("bank");
  return { ...chosen, points, bankable };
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
