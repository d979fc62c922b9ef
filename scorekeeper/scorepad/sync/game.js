// Ways in which two games, or two parts of a game, can be the same.

/** @import { Game, SheetTurn, Turn } from "../api/types.js" */

/**
 * A version comes round again after a restore, but its time does not. A rematch that is put back
 * keeps its time, and differs by its id.
 * @param {Game} one
 * @param {Game} other
 */
export const identical = (one, other) =>
  one.version === other.version &&
  one.updated_at === other.updated_at &&
  one.rematch === other.rematch;

/** Where play stands, as text that can be compared or stored. @param {Turn} turn */
export const pointOf = (turn) =>
  [turn.number, turn.player, turn.points, turn.dice_left, turn.roll].join(" ");

/** Whether two games differ in nothing that bears on play. @param {Game} one @param {Game} other */
export const samePlay = (one, other) => playOf(one) === playOf(other);

/** @param {Game} game */
const playOf = ({ rules, players, turn, last, status }) =>
  canonical([rules, players.map(({ name, reached_at, ...player }) => player), turn, last, status]);

/** JSON that does not depend on the order of fields. @param {unknown} value */
const canonical = (value) =>
  JSON.stringify(value, (_, part) =>
    part?.constructor === Object ? Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)) : part,
  );

/** What a correction would have to say to give this turn. @param {SheetTurn} turn */
export const scoreOf = ({ outcome, points }) => (outcome === "banked" ? points : 0);

/** Two missing turns are the same too. @param {SheetTurn} [one] @param {SheetTurn} [other] */
export function sameTurn(one, other) {
  const facts = (/** @type {SheetTurn} */ turn) => [turn.player, turn.round, scoreOf(turn)];
  return String(one && facts(one)) === String(other && facts(other));
}

/** One house rule's value as text. Rows of scoring are the same in any order. @param {unknown} value */
export function spelt(value) {
  if (!Array.isArray(value)) return value;
  const rows = value.map(({ dice, wins, points }) => `${[...dice].sort()} ${wins || points}`);
  return String(rows.sort());
}

/** A newer server may know more rules than the phone stored. @param {any} mine @param {any} theirs */
export const sameRules = (mine, theirs) =>
  Object.keys(mine).every((option) => spelt(mine[option]) === spelt(theirs[option]));
