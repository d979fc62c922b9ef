// The bar of tabs around the screens outside a game, and the card that shows a game in their lists.

import { began, number, words } from "../words/words.js";
import { draw, h } from "./dom.js";
import { nameTag, ranked } from "./names.js";

/** @param {Element} root @param {string} here @param {import("./dom.js").Child[]} content */
export function frame(root, here, ...content) {
  const places = {
    "#/": words.newGame,
    "#/games": words.games,
    "#/leaderboard": words.leaderboard,
  };
  const links = Object.entries(places).map(([href, name]) =>
    h("a.tab", { href, "aria-current": href === here && "page" }, name),
  );
  draw(
    root,
    h("header.bar", {}, h("h1", {}, "Farkle"), h("nav", {}, links)),
    h("main.page.stack", {}, content),
  );
}

/** @param {import("../api/types.js").Game} game @param {string} [label] */
export function gameCard(
  game,
  label = game.counted ? words.statuses[game.status] : words.club.leftOut,
) {
  return h(
    "a.card.game-card",
    { href: `#/game/${game.id}` },
    h(
      "span.row",
      {},
      h("span.grow.muted", {}, began(game)),
      h("span.badge", { class: game.status }, label),
    ),
    game.name && h("h3", {}, h("bdi", {}, game.name)),
    ranked(game).map(({ id, total }) =>
      h(
        "span.row",
        { class: game.winners.includes(id) && "won" },
        nameTag(game, id),
        h("span.total", {}, number(total)),
      ),
    ),
  );
}
