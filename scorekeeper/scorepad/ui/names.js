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
 * The class that gives a player's colour. It follows the id, and so lasts through rematches.
 * @param {number} id
 */
export const colourOf = (id) => `colour-${(id - 1) % 8}`;

/**
 * A name in letters: the start that it shares with another at the table, and the rest.
 * @param {Game} game
 * @param {number | null} id
 * @returns {[string[], string[]]}
 */
function parted(game, id) {
  const letters = lettersOf(nameOf(game, id));
  const others = game.players.filter((player) => player.id !== id);
  let shared = 0;
  const isShared = (/** @type {string} */ start) =>
    others.some(({ name }) => name.startsWith(start));
  while (shared < letters.length - 1 && isShared(letters.slice(0, shared + 1).join(""))) shared++;
  return shared < 4 ? [[], letters] : [letters.slice(0, shared), letters.slice(shared)];
}

/**
 * A name that gives up its shared start first when it is cut: Kr…an and Kr…ne, not Krist… twice.
 * @param {Game} game
 * @param {number} id
 */
export function nameTag(game, id) {
  const [shared, own] = parted(game, id).map((letters) => letters.join(""));
  return h("bdi.name", {}, shared && h("span.shared", {}, shared), h("span", {}, own));
}

/**
 * A name short enough for a sentence that must leave room for the pad.
 * @param {Game} game
 * @param {number | null} id
 */
export function shortNameOf(game, id) {
  const [shared, own] = parted(game, id);
  const most = innerWidth >= 900 && innerHeight > 500 ? 30 : 12;
  if (shared.length + own.length <= most) return nameOf(game, id);
  const kept = Math.max(3, most - 2 - own.length);
  const letters = [...(shared.length > kept ? [...shared.slice(0, kept), "…"] : shared), ...own];
  const cut = letters.slice(0, most - 2).join("");
  return letters.length > most ? `${cut.trim()}…` : letters.join("");
}
