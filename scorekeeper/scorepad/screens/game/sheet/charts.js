// The score race, and each player's figures.

import { h } from "../../../ui/dom.js";
import { figuresCard } from "../../../ui/figures.js";
import { colourOf, nameTag } from "../../../ui/names.js";
import { number, words } from "../../../words/words.js";

/**
 * @typedef {import("../../../api/types.js").Game} Game
 * @typedef {import("../../../sync/session.js").Session} Session
 */

const PLOT = { left: 44, right: 332, top: 10, bottom: 190 };

/** @param {Session} session @param {Game} game */
export function race(session, game) {
  const { turns, adjustments } = session;
  // An adjustment is a step straight up or down, after its player's latest turn.
  const steps = [
    ...turns,
    ...adjustments.map((step) => ({ ...step, number: step.after_turn + 0.5, round: null })),
  ].sort((one, other) => one.number - other.number);
  const totals = steps.map((step) => step.total);
  const target = game.rules.rounds ? null : game.rules.target;
  const thousands = Math.ceil(Math.max(1, ...totals) / 1000) * 1000;
  const [low, high] = [Math.min(0, ...totals), Math.max(target ?? thousands, ...totals)];
  const rounds = Math.max(game.rules.rounds || 3, turns.at(-1)?.round ?? 0);
  const x = (/** @type {number} */ round) =>
    PLOT.left + ((PLOT.right - PLOT.left) * round) / rounds;
  const y = (/** @type {number} */ total) =>
    PLOT.bottom - ((PLOT.bottom - PLOT.top) * (total - low)) / (high - low);

  const levels = [0, (target ?? high) / 2, target ?? high].map((total) => [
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
    let round = (turns.find((turn) => turn.player === id)?.round ?? 1) - 1;
    const path = [[x(round), y(0)]];
    for (const step of steps.filter(({ player }) => player === id)) {
      round = step.round ?? round;
      path.push([x(round), y(step.total)]);
    }
    const points = path.join(" ");
    const end = path.length > 1 && path.at(-1);
    return [
      h("polyline", { class: colourOf(id), points }),
      end && h("circle", { class: colourOf(id), cx: end[0], cy: end[1], r: 4 }),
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
      game.players.map(({ id }) => h("span.row.dot", { class: colourOf(id) }, nameTag(game, id))),
    ),
  );
}

/** @param {Session} session @param {Game} game */
export function statistics(session, game) {
  /** @type {(import("../../../api/types.js").Figures & { player: number })[]} */
  const players = session.fetched("stats")?.players ?? [];
  const cards = players.map((figures) =>
    figuresCard(
      h("span.row.dot", { class: colourOf(figures.player) }, nameTag(game, figures.player)),
      figures,
    ),
  );
  return h("div.statistics", {}, cards);
}
