// The club's games and those that this phone has opened, newest first.

import { ask } from "../../api/http.js";
import { refreshCopy } from "../../sync/games.js";
import { h } from "../../ui/dom.js";
import { frame, gameCard } from "../../ui/frame.js";
import { keepPlace, keptPlace } from "../../ui/history.js";
import { Loading } from "../../ui/loading.js";
import { words } from "../../words/words.js";
import { clubNotice, membership } from "../club/notices.js";
import { askForGame, newestFirst } from "./past-games.js";

/** @typedef {import("../../api/types.js").Game} Game */

const AT_A_TIME = 20;

// Kept between visits, so that Back finds the list as long as it was.
let wanted = AT_A_TIME;
/** @type {Game[]} */
let clubs = [];

// How far down the list was when a game was opened. Deleting the game comes back by a link, and
// so does not find the place that Back would.
let leftAt = 0;
addEventListener("hashchange", () => {
  if (!location.hash.startsWith("#/game")) leftAt = 0;
});

/** @param {Element} root */
export function gamesScreen(root) {
  const list = new Loading(load, show);
  keepPlace({ scroll: keptPlace().scroll ?? leftAt });
  root.addEventListener("click", () => {
    leftAt = root.parentElement?.scrollTop ?? 0;
  });

  function more() {
    wanted += AT_A_TIME;
    list.refresh();
  }

  function show() {
    const games = newestFirst(clubs);
    const cards = games.slice(0, wanted).map((game) => gameCard(game));
    frame(
      root,
      "#/games",
      h(
        "div.row",
        {},
        h("button.grow", { onclick: askForGame }, words.club.open),
        h("a.button.grow", { href: "#/club" }, words.club.title),
      ),
      h(
        "div.stack",
        {},
        list.show((member) => [
          clubNotice(member, () => list.refresh()),
          !games.length && h("p.empty", {}, words.club.noGames),
        ]),
      ),
      h("div.stack", {}, cards),
      games.length > wanted && h("button", { onclick: more }, words.club.more),
    );
  }

  show();
}

/** One game more than is wanted, to know whether there are more. */
async function load() {
  const member = await membership();
  const found = [];
  let path = member.club && `games?limit=${Math.min(wanted + 1, 200)}`;
  while (path && found.length <= wanted) {
    const page = await ask({ path, key: member.key });
    found.push(...page.items);
    path = page.next;
  }
  clubs = found;
  const copies = newestFirst(clubs)
    .slice(0, wanted)
    .filter(({ id, version }) => !clubs.some((game) => game.id === id && game.version >= version));
  await Promise.all(copies.map(({ id }) => refreshCopy(id)));
  return member;
}
