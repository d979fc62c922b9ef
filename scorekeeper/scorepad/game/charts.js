// The score race, and each player's figures.

import { h } from "../parts/dom.js";
import { figuresCard } from "../parts/figures.js";
import { number, words } from "../words/words.js";
import { turnsOf } from "./sheet.js";
import { colourOf, nameOf } from "./standings.js";

/**
 * @typedef {import("../client/types.js").Game} Game
 * @typedef {import("./session.js").Session} Session
 */

const PLOT = { left: 44, right: 332, top: 10, bottom: 190 };

/** @param {Session} session @param {Game} game */
export function race(session, game) {
  const turns = turnsOf(session) ?? [];
  const target = Number(game.rules.target);
  const totals = turns.map((turn) => turn.total);
  const [low, high] = [Math.min(0, ...totals), Math.max(target, ...totals)];
  const rounds = Math.max(3, turns.at(-1)?.round ?? 0);
  const x = (/** @type {number} */ round) =>
    PLOT.left + ((PLOT.right - PLOT.left) * round) / rounds;
  const y = (/** @type {number} */ total) =>
    PLOT.bottom - ((PLOT.bottom - PLOT.top) * (total - low)) / (high - low);

  const levels = [0, target / 2, target].map((total) => [
    h("line", {
      class: total === target && "goal",
      x1: PLOT.left,
      x2: PLOT.right,
      y1: y(total),
      y2: y(total),
    }),
    h("text", { x: PLOT.left - 5, y: y(total) + 3, "text-anchor": "end" }, number(total)),
  ]);
  const every = Math.ceil(rounds / 10);
  const ticks = Array.from(
    { length: Math.floor(rounds / every) },
    (_, index) => (index + 1) * every,
  ).map((round) => h("text", { x: x(round), y: PLOT.bottom + 15, "text-anchor": "middle" }, round));
  const lines = game.players.map(({ id }) => {
    const own = turns.filter((turn) => turn.player === id);
    const path = [{ round: (own[0]?.round ?? 1) - 1, total: 0 }, ...own];
    const points = path.map(({ round, total }) => `${x(round)},${y(total)}`).join(" ");
    const end = own.at(-1);
    return [
      h("polyline", { class: colourOf(id), points }),
      end && h("circle", { class: colourOf(id), cx: x(end.round), cy: y(end.total), r: 4 }),
    ];
  });
  return h(
    "section.card.race",
    {},
    h(
      "svg",
      { viewBox: "0 0 340 210", role: "img", "aria-label": words.race },
      levels,
      ticks,
      lines,
    ),
    h(
      "p.legend",
      {},
      game.players.map(({ id, name }) => h("bdi.dot", { class: colourOf(id) }, name)),
    ),
  );
}

/** @param {Session} session @param {Game} game */
export function statistics(session, game) {
  /** @type {(import("../client/types.js").Figures & { player: number })[]} */
  const players = session.fetched("stats")?.players ?? [];
  const cards = players.map((figures) =>
    figuresCard(
      h("bdi.grow.dot", { class: colourOf(figures.player) }, nameOf(game, figures.player)),
      figures,
    ),
  );
  return h("div.statistics", {}, cards);
}
