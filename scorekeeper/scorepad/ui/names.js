// The players as the page shows them: their order, their colours, and names where room is short.

import { h } from "./dom.js";

/** @typedef {import("../api/types.js").Game} Game */

const segmenter = Intl.Segmenter && new Intl.Segmenter();

/** @param {string} text */
const lettersOf = (text) =>
  segmenter ? [...segmenter.segment(text)].map((part) => part.segment) : [...text];

/** @param {Game} game @param {number | null} id */
export const nameOf = (game, id) => game.players.find((player) => player.id === id)?.name ?? "";

/** @param {Game} game */
export const ranked = (game) => [...game.players].sort((one, other) => one.rank - other.rank);

/**
 * The classes that give a player's colour. It follows the id, and so lasts through rematches.
 * @param {number} id
 */
export const colourOf = (id) => `colour-${(id - 1) % 10}${(id - 1) % 20 < 10 ? "" : " pale"}`;

/**
 * A name in letters: the start that it shares with another at the table, what then tells it
 * apart, and any words after that.
 * @param {Game} game
 * @param {number | null} id
 * @returns {[string[], string[], string[]]}
 */
function nameParts(game, id) {
  const letters = lettersOf(nameOf(game, id));
  const others = game.players.filter((player) => player.id !== id);
  let shared = 0;
  const isShared = (/** @type {string} */ start) =>
    others.some(({ name }) => name.startsWith(start));
  while (shared < letters.length - 1 && isShared(letters.slice(0, shared + 1).join(""))) shared++;
  const [from, to] = [shared < 4 ? 0 : shared, [...letters, " "].indexOf(" ", shared + 1)];
  return [letters.slice(0, from), letters.slice(from, to), letters.slice(to)];
}

/**
 * A name that stays distinct when it is cut. It gives up its later words first, and then the start
 * that it shares with another: Kr…an and Kr…ne, not Krist… twice.
 * @param {Game} game
 * @param {number} id
 */
export function nameTag(game, id) {
  const [shared, own, later] = nameParts(game, id).map((letters) => letters.join(""));
  // A screen reader would read the parts as separate words. It gets the whole name from base.css.
  const inParts = Boolean(shared || later);
  const part = (/** @type {string} */ tag, text = "") =>
    Boolean(text) && h(tag, { "aria-hidden": inParts && "true" }, text);
  return h(
    "bdi.name",
    { "data-whole": inParts && nameOf(game, id) },
    part("span.shared", shared),
    part("span", own),
    part("span.later", later),
  );
}

/**
 * A name short enough for a sentence that must leave room for the pad.
 * @param {Game} game
 * @param {number | null} id
 */
export function shortNameOf(game, id) {
  const [shared, own, later] = nameParts(game, id);
  const most = innerWidth >= 900 && innerHeight > 500 ? 40 : 12;
  if (shared.length + own.length + later.length <= most) return nameOf(game, id);
  if (shared.length + own.length <= most) return [...shared, ...own].join("");
  const kept = Math.max(3, most - 2 - own.length);
  const letters = [...(shared.length > kept ? [...shared.slice(0, kept), "…"] : shared), ...own];
  const cut = letters.slice(0, most - 2).join("");
  return letters.length > most ? `${cut.trim()}…` : letters.join("");
}
