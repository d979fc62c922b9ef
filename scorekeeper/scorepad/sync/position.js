// What the page shows of a game: the phone's copy, with the waiting moves forecast on it.

import { Refusal } from "../api/http.js";
import { forecast, turnsFinished } from "../forecast/forecast.js";
import { copies } from "./copies.js";
import { knownTable } from "./rules.js";

/**
 * @import { Position } from "../forecast/forecast.js"
 * @import { Copy } from "./copies.js"
 * @import { Game, Move } from "../api/types.js"
 */

/**
 * Null if the phone cannot tell what the moves lead to. Throws what the server would refuse.
 * @param {Position} position
 * @param {Move[]} moves
 */
export function after(position, moves) {
  /** @type {Position | null} */
  let reached = position;
  /** @type {Game["rules"] | undefined} */
  let rules;
  let table;
  for (const move of moves) {
    if (rules !== reached.game.rules) table = knownTable(reached.game.rules);
    rules = reached.game.rules;
    reached = table ? forecast(reached, move, table.keeps) : null;
    if (!reached) return null;
  }
  return reached;
}

/** As `after`, with null for a refusal too. @param {Position} position @param {Move[]} moves */
export function ifFitting(position, moves) {
  try {
    return after(position, moves);
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

/** Before the waiting moves. @param {Copy} copy @returns {Position} */
export const confirmed = ({ game, earlier, sheet }) => ({
  game,
  earlier,
  turns: sheet.turns.filter(({ number }) => number <= turnsFinished(game)),
});

/** With the waiting moves, as far as the phone can tell. @param {Copy} copy @returns {Position} */
export function shown(copy) {
  const position = ifFitting(confirmed(copy), copy.waiting) ?? confirmed(copy);
  if (!copy.next || position.game.rematch) return position;
  const closed = { rematch: copy.next, undoable: null, redoable: null };
  return { ...position, game: { ...position.game, ...closed, allowed: ["rematch"] } };
}

/** Every game that the phone has opened, the latest used first. */
export function gamesOnPhone() {
  const games = copies().map((copy) => shown(copy).game);
  return games.filter((game, place) => games.findIndex(({ id }) => id === game.id) === place);
}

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
