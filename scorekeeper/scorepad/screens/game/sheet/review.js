// After the game: who was winning, the turn that decided it, and how well each one played.

import { h } from "../../../ui/dom.js";
import { colourOf, nameTag, shortNameOf } from "../../../ui/names.js";
import { dice } from "../../../ui/pictures.js";
import { language, percent, words } from "../../../words/words.js";
import { likelihood, wantsOdds } from "../play/advice.js";

/**
 * @import { Game, Schemas } from "../../../api/types.js"
 * @import { Session } from "../../../sync/session.js"
 */

const PLOT = { left: 44, right: 332, top: 10, bottom: 150 };
const MISTAKES_SHOWN = 5;
const SLIGHT = 0.001; // a cost below this is within the method's own error

const finely = (/** @type {number} */ digits) =>
  new Intl.NumberFormat(language, { style: "percent", minimumFractionDigits: digits }).format;

/** @param {Session} session @param {Game} game @param {boolean} scoring */
export function review(session, game, scoring) {
  if (game.turn && !wantsOdds(scoring)) return null;
  /** @type {Partial<Schemas["Review"]>} */
  const { turns = [], players = [], mistakes = [] } = session.fetched("review") ?? {};
  if (turns.length < 2) return null;
  const roundOf = (/** @type {number} */ number) => session.turns[number - 1]?.round;
  const swing = decidingTurn(turns, game.winners[0]);
  const decided = swing && session.turns[swing.number - 1];
  return h(
    "div.review",
    {},
    h(
      "section.card.race.chances",
      {},
      h("h3", {}, words.review.chances),
      graph(game, turns, roundOf, swing),
      h(
        "p.legend",
        {},
        game.players.map(({ id }) => h("span.row.dot", { class: colourOf(id) }, nameTag(game, id))),
      ),
      decided &&
        h(
          "p",
          {},
          h("b", {}, words.review.decided(decided.round)),
          ` ${words.review.turn(shortNameOf(game, decided.player), decided.change)} `,
          words.review.swing(
            shortNameOf(game, swing.player),
            likelihood(swing.from),
            likelihood(swing.to),
          ),
        ),
    ),
    play(game, players),
    costliest(game, mistakes, roundOf),
  );
}

/** @param {Schemas["ReviewedTurn"] | undefined} turn @param {number | undefined} id */
const chanceAfter = (turn, id) => turn?.chances.find(({ player }) => player === id)?.win_chance;

/**
 * The turn that did most for the winner's chance.
 * @param {Schemas["ReviewedTurn"][]} turns
 * @param {number | undefined} player
 */
function decidingTurn(turns, player) {
  if (player === undefined) return undefined;
  const swings = turns.map((turn, index) => {
    const to = chanceAfter(turn, player) ?? 0;
    return { number: turn.number, player, from: chanceAfter(turns[index - 1], player) ?? to, to };
  });
  const rising = swings.filter(({ from, to }) => to > from);
  return rising.sort((one, other) => other.to - other.from - (one.to - one.from))[0];
}

/**
 * @param {Game} game
 * @param {Schemas["ReviewedTurn"][]} turns
 * @param {(turn: number) => number | undefined} roundOf
 * @param {ReturnType<typeof decidingTurn>} swing
 */
function graph(game, turns, roundOf, swing) {
  const x = (/** @type {number} */ number) =>
    PLOT.left + ((PLOT.right - PLOT.left) * (number - 1)) / (turns.length - 1);
  const y = (/** @type {number} */ chance) => PLOT.bottom - (PLOT.bottom - PLOT.top) * chance;
  const levels = [0, 0.5, 1].map((chance) => [
    h("line", { x1: PLOT.left, x2: PLOT.right, y1: y(chance), y2: y(chance) }),
    h("text", { x: PLOT.left - 5, y: y(chance) + 3, "text-anchor": "end" }, percent(chance)),
  ]);
  const every = Math.ceil((roundOf(turns.length) ?? 1) / 10);
  const ticks = turns.map(({ number }) => {
    const round = roundOf(number);
    const place = { x: x(number), y: PLOT.bottom + 15, "text-anchor": "middle" };
    return round && round % every === 0 && round !== roundOf(number + 1) && h("text", place, round);
  });
  const lines = game.players.map(({ id }) => {
    const points = turns.flatMap((turn) => {
      const chance = chanceAfter(turn, id);
      return chance === undefined ? [] : [[x(turn.number), y(chance)]];
    });
    return h("polyline", { class: colourOf(id), points: points.join(" ") });
  });
  return h(
    "svg",
    { viewBox: "0 0 340 170", role: "img", "aria-label": words.review.chances },
    levels,
    ticks,
    lines,
    swing &&
      h("circle", { class: colourOf(swing.player), cx: x(swing.number), cy: y(swing.to), r: 5 }),
  );
}

/** By the cost of an average decision, since some have more to make. @param {Game} game @param {Schemas["ReviewedPlayer"][]} players */
function play(game, players) {
  const ranked = players
    .filter(({ decisions }) => decisions > 0)
    .map((tally) => ({ ...tally, each: tally.given_away / tally.decisions }))
    .sort((one, other) => one.each - other.each);
  const best = ranked.filter(({ each }) => each === ranked[0]?.each);
  if (!best.length) return h("p.card.no-dice", {}, words.review.noDice);
  const rows = ranked.map(({ player, decisions, each }) =>
    h(
      "li",
      {},
      h("span.row.dot", { class: colourOf(player) }, nameTag(game, player)),
      h("small", {}, words.review.decisions(decisions)),
      h("b", {}, finely(2)(each)),
    ),
  );
  return h(
    "section.card.play",
    {},
    h("h3", {}, words.review.playedBest(best.map(({ player }) => shortNameOf(game, player)))),
    h("p", {}, h("small", {}, words.review.givenAway)),
    h("ol", {}, rows),
  );
}

/**
 * @param {Game} game
 * @param {Schemas["Mistake"][]} mistakes
 * @param {(turn: number) => number | undefined} roundOf
 */
function costliest(game, mistakes, roundOf) {
  const said = words.review;
  const rows = mistakes
    .filter(({ cost }) => cost >= SLIGHT)
    .slice(0, MISTAKES_SHOWN)
    .map(({ turn, player, roll, points, chosen, best, cost }) => {
      const kept = (/** @type {Schemas["Play"]} */ { keep }) =>
        words.advice.dice(keep ?? [], keep?.length === roll.length);
      return h(
        "li",
        {},
        h(
          "div.row",
          {},
          h("span.row.dot.grow", { class: colourOf(player) }, nameTag(game, player)),
          dice(roll),
          h("b", {}, `−${finely(1)(cost)}`),
        ),
        h(
          "p",
          {},
          `${said.when(roundOf(turn) ?? 0, points)} `,
          `${said.chose(kept(chosen), chosen.action === "bank")} `,
          h("b", {}, said.better(kept(best), best.action === "bank")),
        ),
      );
    });
  return (
    rows.length > 0 && h("section.card.mistakes", {}, h("h3", {}, said.mistakes), h("ol", {}, rows))
  );
}
