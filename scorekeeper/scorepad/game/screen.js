// A game's screen: four tabs on a phone, and everything at once for a watcher on a wide one.

import { remember } from "../client/memory.js";
import { draw, h } from "../parts/dom.js";
import { icon, iconButton } from "../parts/pictures.js";
import { words } from "../words/words.js";
import { race, statistics } from "./charts.js";
import { news } from "./news.js";
import { onKey, pad, turnLine } from "./pad.js";
import { people } from "./people.js";
import { Session } from "./session.js";
import { share } from "./share.js";
import { sheet } from "./sheet.js";
import { standings } from "./standings.js";
import { undoButton } from "./undo.js";

/** @typedef {import("../client/types.js").Game} Game */

const wide = matchMedia("(min-width: 900px)");

/**
 * @param {Element} root
 * @param {string} id
 * @param {URLSearchParams} query
 * @param {AbortSignal} leaving
 */
export function gameScreen(root, id, query, leaving) {
  if (query.get("key")) {
    remember(`key.${id}`, query.get("key"));
    history.replaceState(null, "", `#/game/${id}`); // off the screen, and out of the history
  }
  let tab = "play";
  const session = new Session(id, show, leaving);
  const scoring = () => Boolean(session.access?.score) && !query.has("watch");

  function show() {
    const { game } = session;
    const home = h("a.plain", { href: "#/", "aria-label": words.home }, icon("home"));
    if (session.gone || !game || !session.access) {
      draw(root, h("header.bar", {}, home), session.gone && h("p.empty", {}, words.gone));
      return;
    }
    const tabs = Object.entries(words.tabs).map(([name, label]) => {
      const onclick = () => {
        tab = name;
        show();
      };
      return h("button.tab", { "aria-current": name === tab && "page", onclick }, label);
    });
    const sharing = iconButton("share", words.share, { onclick: () => share(session, game) });
    root.className = `game ${scoring() ? "scoring" : "watching"}`;
    draw(
      root,
      h("header.bar", {}, home, h("nav", {}, tabs), sharing),
      h("main", { class: tab, "data-key": tab }, content(game)),
      h(
        "footer",
        {},
        h("p.fault", { role: "alert" }, session.fault),
        h("p.unsent", {}, session.sending && words.unsent),
        scoring() && undoButton(session, game),
      ),
    );
  }

  /** @param {Game} game */
  function content(game) {
    if (tab === "sheet") return sheet(session, game, scoring());
    if (tab === "stats") return [race(session, game), statistics(session, game)];
    if (tab === "table") return people(session, game, scoring());
    const story = (!game.turn || !scoring() || wide.matches) && [
      race(session, game),
      !game.turn && statistics(session, game),
    ];
    const dock = h(
      "section.dock",
      {},
      h("div.news", { role: "status" }, news(session, game)),
      scoring() ? pad(session, game) : game.turn && turnLine(game, game.turn, 0),
    );
    return [h("div.board", {}, standings(game), story), dock];
  }

  /** @param {KeyboardEvent} event */
  function typed(event) {
    const busy = event.ctrlKey || event.metaKey || event.altKey || event.repeat;
    if (!busy && tab === "play" && scoring() && !document.querySelector("dialog"))
      onKey(session, event.key);
  }

  addEventListener("keydown", typed, { signal: leaving });
  wide.addEventListener("change", show, { signal: leaving });
  session.open();
}
