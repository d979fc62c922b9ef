// The turn as it would stand with what is in the tray. It is worked out once for each drawing.

import { mayBank } from "../../../forecast/implied.js";
import { isScore, winsAtOnce } from "../../../forecast/turns.js";
import { placesOf } from "./tray.js";

/**
 * @import { Game, Keep, Move, Turn } from "../../../api/types.js"
 * @import { Controls } from "./button.js"
 * @import { Tray } from "./tray.js"
 *
 * @typedef {object} Preview
 * @property {number[]} dice the chosen dice of a waiting roll, or else those in the tray, sorted
 * @property {number[]} places where in the waiting roll the chosen dice are
 * @property {string} digits the typed score
 * @property {{ points: number, dice_left: number } | undefined} keep if the dice are a legal keep
 * @property {boolean} hot
 * @property {number} points of the whole turn
 * @property {boolean} bankable
 * @property {Move} rollOn
 * @property {Move} bank
 *
 * @typedef {Controls & { game: Game, turn: Turn, preview: Preview }} Play all that a turn is drawn from
 */

/** @param {Tray} tray @param {Game} game @param {Turn} turn @param {Keep[]} keeps @returns {Preview} */
export function previewOf(tray, game, turn, keeps) {
  const byPoints = tray.onPointsPad(game);
  const digits = byPoints ? tray.digits : "";
  const { roll } = turn;
  // The best keep of a roll is chosen until the scorer chooses another.
  const places = roll ? (tray.dice ?? placesOf(turn.keep_options[0]?.dice ?? [], roll)) : [];
  const inTray = byPoints ? [] : [...(tray.dice ?? [])].sort();
  const dice = roll ? roll.filter((_, place) => places.includes(place)) : inTray;
  const keep = keepOf(dice, game, turn, keeps);
  const hot = keep ? dice.length === turn.dice_left : turn.hot_dice && !dice.length;
  const chosen = { dice, places, digits, keep, hot, ...movesWith(turn, dice) };
  const enough = (/** @type {number} */ points) => mayBank({ ...game, turn }, points, hot);
  if (digits) {
    const points = Number(digits);
    const bankable = isScore(points) && enough(points);
    return { ...chosen, points, bankable, bank: { type: "declare_turn", points } };
  }
  const points = turn.points + (keep?.points ?? 0);
  const bankable = keep
    ? winsAtOnce(dice, game.rules) || enough(points)
    : !dice.length && game.allowed.includes("bank");
  return { ...chosen, points, bankable };
}

/** @param {number[]} dice @param {Game} game @param {Turn} turn @param {Keep[]} keeps */
function keepOf(dice, game, turn, keeps) {
  const same = (/** @type {{ dice: number[] }} */ keep) => String(keep.dice) === String(dice);
  if (turn.roll) return turn.keep_options.find(same);
  if (!game.allowed.includes("declare_keep")) return undefined;
  const keep = winsAtOnce(dice, game.rules) ? { points: 0 } : keeps.find(same);
  return keep && { points: keep.points, dice_left: turn.dice_left - dice.length };
}

/** What Roll and Bank would enter with these dice. @param {Turn} turn @param {number[]} dice @returns {{ rollOn: Move, bank: Move }} */
function movesWith(turn, dice) {
  const rollOn = { type: turn.roll ? "keep" : "declare_keep", dice };
  return { rollOn, bank: dice.length ? { ...rollOn, bank: true } : { type: "bank" } };
}
