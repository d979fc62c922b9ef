// The totals, in seat order so that nobody's line moves.

import { h } from "../parts/dom.js";
import { number, words } from "../words/words.js";

/** @typedef {import("../client/types.js").Game} Game */

/** @param {Game} game @param {number | null} id */
export const nameOf = (game, id) => game.players.find((player) => player.id === id)?.name ?? "";

/**
 * A name short enough for a sentence that must leave room for the pad.
 * @param {Game} game
 * @param {number | null} id
 */
export function shortNameOf(game, id) {
  const name = nameOf(game, id);
  const letters = Intl.Segmenter
    ? [...new Intl.Segmenter().segment(name)].map((part) => part.segment)
    : [...name];
  return letters.length > 12 ? `${letters.slice(0, 10).join("").trim()}…` : name;
}

/**
 * The class that gives a player's colour. It follows the id, and so lasts through rematches.
 * @param {number} id
 */
export const colourOf = (id) => `colour-${(id - 1) % 8}`;

/** @param {Game} game */
export function standings(game) {
  const target = Number(game.rules.target);
  const players = game.turn ? game.players : [...game.players].sort((a, b) => a.rank - b.rank);
  const lines = players.map(({ id, name, total, rank, active }) =>
    h(
      "li",
      {
        class: `${colourOf(id)} ${active ? "" : "out"}`,
        "aria-current": id === game.turn?.player && "true",
      },
      h("span.rank", {}, rank),
      h("bdi.grow", {}, name, !active && h("small", {}, ` (${words.sittingOut})`)),
      h("b", {}, number(total)),
      h("progress", { value: Math.max(0, total), max: target, "aria-hidden": "true" }),
    ),
  );
  return h(
    "section.standings",
    { class: players.length > 4 && "many", "aria-label": words.standings },
    h(
      "p.row.muted",
      {},
      h("span.grow", {}, game.turn ? words.round(game.turn.round) : ""),
      words.target(target),
    ),
    h("ul", {}, lines),
  );
}
