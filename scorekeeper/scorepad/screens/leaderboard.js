// The club's players, across its finished games.

import { clubKey } from "../client/club.js";
import { allOf } from "../client/http.js";
import { h } from "../parts/dom.js";
import { figuresCard } from "../parts/figures.js";
import { explain, words } from "../words/words.js";
import { frame } from "./frame.js";

/** @param {Element} root */
export async function leaderboardScreen(root) {
  const key = clubKey();
  const list = h("div.stack");
  frame(root, "#/leaderboard", list);
  try {
    const rows = key ? await allOf("club/stats?limit=200", key) : [];
    const cards = rows.map((row) =>
      figuresCard(
        [h("bdi.grow", {}, row.name), h("span.badge", {}, words.club.record(row.wins, row.games))],
        row,
      ),
    );
    list.append(...(cards.length ? cards : [h("p.empty", {}, words.club.noResults)]));
  } catch (error) {
    list.append(h("p.fault", {}, explain(error)));
  }
}
