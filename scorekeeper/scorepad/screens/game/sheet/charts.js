// The score race, each player's figures, and what they have in common with the review.

import { Refusal } from "../../../api/http.js";
import { h } from "../../../ui/dom.js";
import { figuresCard } from "../../../ui/figures.js";
import { colourOf, nameTag } from "../../../ui/names.js";
import { explain, number, words } from "../../../words/words.js";

/**
 * @import { Game, Schemas } from "../../../api/types.js"
 * @import { Session } from "../../../sync/session.js"
 * @typedef {[across: number, value: number]} Point
 */

const PLOT = { left: 44, right: 332, top: 10 };

/** A name beside its player's colour. @param {Game} game @param {number} id */
export const dotted = (game, id) => h("span.row.dot", { class: colourOf(id) }, nameTag(game, id));

/** Why something is missing. @param {string} what @param {string} why */
export const missing = (what, why) => h("p.card.missing", {}, `${what} ${why}`);

/**
 * A line for each player, and the legend.
 * @param {Game} game
 * @param {object} plan
 * @param {string} plan.label
 * @param {number} plan.height in pixels, at a width of 340
 * @param {number} plan.end of the horizontal axis, which starts at 0
 * @param {[low: number, high: number]} plan.range of the values
 * @param {{ value: number, text: string, goal?: boolean }[]} plan.levels
 * @param {{ at: number, round: number }[]} plan.rounds where each one ends
 * @param {(player: number) => { line: Point[], mark?: Point | undefined }} plan.of
 */
export function chart(game, { label, height, end, range: [low, high], levels, rounds, of }) {
  const bottom = height - 20;
  const x = (/** @type {number} */ at) => PLOT.left + ((PLOT.right - PLOT.left) * at) / end;
  const y = (/** @type {number} */ value) =>
    bottom - ((bottom - PLOT.top) * (value - low)) / (high - low);
  const grid = levels.map(({ value, text, goal }) => [
    h("line", { class: goal && "goal", x1: PLOT.left, x2: PLOT.right, y1: y(value), y2: y(value) }),
    h("text", { x: PLOT.left - 5, y: y(value) + 3, "text-anchor": "end" }, text),
  ]);
  const ticks = rounds
    .filter(({ round }) => round % Math.ceil(rounds.length / 10) === 0)
    .map(({ at, round }) =>
      h("text", { x: x(at), y: bottom + 15, "text-anchor": "middle" }, round),
    );
  const lines = game.players.map(({ id }) => {
    const { line, mark } = of(id);
    const points = line.map(([at, value]) => [x(at), y(value)]).join(" ");
    return [
      h("polyline", { class: colourOf(id), points }),
      mark && h("circle", { class: colourOf(id), cx: x(mark[0]), cy: y(mark[1]), r: 4.5 }),
    ];
  });
  const legend = game.players.map(({ id }) => dotted(game, id));
  const frame = { viewBox: `0 0 340 ${height}`, role: "img", "aria-label": label };
  return [h("svg", frame, grid, ticks, lines), h("p.legend", {}, legend)];
}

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
  const top = target ?? Math.ceil(Math.max(1, ...totals) / 1000) * 1000;
  const end = Math.max(game.rules.rounds || 3, turns.at(-1)?.round ?? 0);

  /** @param {number} id */
  function of(id) {
    let round = (turns.find((turn) => turn.player === id)?.round ?? 1) - 1;
    /** @type {Point[]} */
    const line = [[round, 0]];
    for (const step of steps.filter(({ player }) => player === id)) {
      round = step.round ?? round;
      line.push([round, step.total]);
    }
    return { line, mark: line.slice(1).at(-1) };
  }

  const level = (/** @type {number} */ value) => ({
    value,
    text: number(value),
    goal: value === target,
  });
  return h(
    "section.card.race",
    {},
    chart(game, {
      label: words.race,
      height: 210,
      end,
      range: [Math.min(0, ...totals), Math.max(top, ...totals)],
      levels: [0, top / 2, top].map(level),
      rounds: Array.from({ length: end }, (_, index) => ({ at: index + 1, round: index + 1 })),
      of,
    }),
  );
}

/** @param {Session} session @param {Game} game */
export function statistics(session, game) {
  /** @type {Schemas["Stats"] | Refusal | undefined} */
  const found = session.fetched("stats");
  if (found instanceof Refusal) return missing(words.review.noFigures, explain(found));
  const cards = found?.players.map((figures) => figuresCard(dotted(game, figures.player), figures));
  return h("div.statistics", {}, cards);
}
