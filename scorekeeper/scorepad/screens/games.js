// The club's games, and its key.

import { clubKey, useKey } from "../client/club.js";
import { untilAnswered } from "../client/http.js";
import { askText } from "../parts/dialogs.js";
import { h } from "../parts/dom.js";
import { explain, words } from "../words/words.js";
import { frame, gameCard } from "./frame.js";

/** @param {Element} root */
export function gamesScreen(root) {
  const key = clubKey();
  const list = h("div.stack");
  const empty = h("p.empty", {}, words.noGames);

  /** @param {string} path */
  async function load(path) {
    try {
      /** @type {{ items: import("../client/types.js").Game[], next: string | null }} */
      const { items, next } = await untilAnswered({ path, key });
      list.append(...(items.length ? items.map((game) => gameCard(game)) : [empty]));
      if (!next) return;
      const more = h("button", { onclick: () => [more.remove(), load(next)] }, words.more);
      list.append(more);
    } catch (error) {
      list.append(h("p.fault", {}, explain(error)));
    }
  }

  const change = () =>
    askText(words.otherKey, words.clubKey, "", (other) =>
      useKey(other).then(() => gamesScreen(root)),
    );
  const keys = h(
    "div.stack",
    {},
    key && [h("p.muted", {}, words.clubKeyHelp), h("code", {}, key)],
    h("button", { onclick: change }, words.otherKey),
  );
  frame(root, "#/games", list, h("details.card", {}, h("summary", {}, words.clubKey), keys));
  if (key) load("games?limit=20");
  else list.append(empty);
}
