// A player's statistics, for one game or for the leaderboard.

import { number, percent, signed, words } from "../words/words.js";
import { h } from "./dom.js";

/**
 * @param {import("./dom.js").Child} heading
 * @param {import("../api/types.js").Figures} figures
 */
export function figuresCard(heading, figures) {
  /** @type {[keyof typeof words.figures, (value: number) => string][]} */
  const shown = [
    ["average_turn", number],
    ["best_turn", number],
    ["farkle_rate", percent],
    ["hot_dice", number],
    ["points_lost", number],
    ["luck", signed],
  ];
  const rows = shown.map(([name, format]) => {
    const value = figures[name];
    return h(
      "div",
      {},
      h("dt", {}, words.figures[name]),
      h("dd", {}, value === null ? "–" : format(value)),
    );
  });
  return h("section.card.figures", {}, h("h3.row", {}, heading), h("dl", {}, rows));
}
