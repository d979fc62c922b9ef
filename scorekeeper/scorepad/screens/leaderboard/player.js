// One player: their figures, their record against each rival, and their latest games.

import { allOf, ask } from "../../api/http.js";
import { h } from "../../ui/dom.js";
import { figuresCard } from "../../ui/figures.js";
import { gameCard } from "../../ui/frame.js";
import { language, number, percent, words } from "../../words/words.js";

/**
 * @typedef {import("../../api/types.js").Schemas} Schemas
 * @typedef {{ name: string, rivals: Schemas["Rival"][], games: Schemas["Game"][] }} Story
 */

const LATEST = 10;
const decimal = new Intl.NumberFormat(language, { maximumFractionDigits: 1 }).format;

/**
 * @param {{ player: string }} chosen with the period
 * @param {string | null} key
 * @returns {Promise<Story>}
 */
export async function loadStory(chosen, key) {
  const query = new URLSearchParams(chosen);
  const [rivals, games] = await Promise.all([
    allOf(`club/rivals?${query}&limit=200`, key),
    ask({ path: `games?${query}&status=finished&limit=${LATEST}`, key }),
  ]);
  return { name: chosen.player, rivals, games: games.items };
}

/** @param {Story} story @param {Schemas["Standing"][]} board @param {(name: string) => string} linkTo */
export function playerPage({ name, rivals, games }, board, linkTo) {
  const own = board.find((row) => row.name.toLowerCase() === name.toLowerCase());
  return [
    own ? standing(own) : h("h3", { dir: "auto" }, name),
    !games.length && h("p.empty", {}, words.results.noResults),
    rivals.length > 0 && rivalsCard(rivals, linkTo),
    games.length > 0 && h("h3", {}, words.story.latest),
    games.map((game) => gameCard(game)),
  ];
}

/** @param {Schemas["Standing"]} row */
export function standing(row) {
  const heading = h(
    "span.grow.standing",
    {},
    h("span.grow", { dir: "auto" }, row.name),
    h("span.badge", {}, words.results.record(row.wins, row.games)),
    h(
      "small.muted",
      {},
      words.results.sums(percent(row.win_rate), row.points, decimal(row.average_rank)),
    ),
  );
  // Old results have no turns, and so no figures about them.
  return row.turns ? figuresCard(heading, row) : h("section.card", {}, h("h3.row", {}, heading));
}

/** @param {Schemas["Rival"][]} rivals @param {(name: string) => string} linkTo */
function rivalsCard(rivals, linkTo) {
  const headings = Object.values(words.story.columns).map((text) =>
    h("th", { scope: "col" }, text),
  );
  const rows = rivals.map(({ name, ahead, behind, level }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, h("a", { href: linkTo(name), dir: "auto" }, name)),
      [ahead, behind, level].map((games) => h("td", {}, number(games))),
    ),
  );
  const table = h("table.rivals", {}, h("tr", {}, headings), rows);
  return h("section.card", {}, h("h3", {}, words.story.rivals), table);
}
