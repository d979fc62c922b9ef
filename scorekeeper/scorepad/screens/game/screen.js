// A game's screen: four tabs on a phone, and everything at once for a watcher on a wide one.

import { Session } from "../../sync/session.js";
import { draw, h } from "../../ui/dom.js";
import { keepPlace, keptPlace } from "../../ui/history.js";
import { icon, iconButton } from "../../ui/pictures.js";
import { holdTaps } from "../../ui/taps.js";
import { words } from "../../words/words.js";
import { absence, arrive, notices } from "./arrival.js";
import { odds, oddsButton } from "./play/advice.js";
import { stayAwake } from "./play/awake.js";
import { news, totalsOnly } from "./play/news.js";
import { onKey, pad } from "./play/pad.js";
import { turnedAwaySign } from "./play/sign.js";
import { Speech } from "./play/speech.js";
import { standings } from "./play/standings.js";
import { followGame, openTray } from "./play/tray.js";
import { turnLine } from "./play/turn.js";
import { undoButtons } from "./play/undo.js";
import { race, statistics } from "./sheet/charts.js";
import { review } from "./sheet/review.js";
import { printedSheet, sheet } from "./sheet/sheet.js";
import { setUpRematch } from "./table/changes.js";
import { share } from "./table/share.js";
import { table } from "./table/table.js";

/** @typedef {import("../../api/types.js").Game} Game */

const roomy = matchMedia("(min-width: 900px) and (min-height: 501px)");
const onPaper = matchMedia("print");

/**
 * @param {Element} root
 * @param {string} id
 * @param {URLSearchParams} query
 * @param {AbortSignal} leaving
 */
export function gameScreen(root, id, query, leaving) {
  let tab = keptPlace().tab ?? "play";
  let printing = false;
  /** @type {Game | null} */
  let drawn = null;
  let movedElsewhereAt = -Infinity;
  const session = new Session(id, show, leaving);
  const speech = new Speech(session);
  const sign = turnedAwaySign(root, () => session.update({}));
  const scoring = () => Boolean(session.access?.score) && !query.has("watch");

  function show() {
    const { game } = session;
    const home = h("a.plain", { href: "#/", "aria-label": words.home }, icon("home"));
    if (session.gone || !game || !session.access) {
      root.className = "";
      draw(root, h("header.bar", {}, home), absence(session));
      return;
    }
    follow(game);
    if (printing || onPaper.matches) {
      root.className = "printed";
      draw(root, printedSheet(session, game));
      return;
    }
    const tabs = Object.entries(words.tabs).map(([name, label]) =>
      h("button.tab", { "aria-current": name === tab && "page", onclick: () => open(name) }, label),
    );
    const sharing = iconButton("share", words.share, { onclick: () => share(session, game) });
    const playing = tab === "play" && game.turn;
    root.className = `game ${scoring() ? "scoring" : "watching"} ${game.status} on-${tab}`;
    draw(
      root,
      h("header.bar", {}, home, h("nav", {}, tabs), speech.button(game), sharing),
      h("main", { "data-key": tab }, content(game)),
      h(
        "footer",
        {},
        h("p.fault", { role: "alert" }, !playing && session.fault),
        notices(session, game, query.has("watch")),
        scoring() &&
          h("div.taking-back", {}, undoButtons(session, game), playing && oddsButton(session)),
      ),
      sign(game),
    );
  }

  /** @param {Game} game */
  function follow(game) {
    if (session.movedElsewhereAt > movedElsewhereAt && scoring()) holdTaps();
    ({ movedElsewhereAt } = session);
    if (drawn && drawn !== game) followGame(drawn, game);
    drawn = game;
    speech.follow(game);
  }

  /** @param {string} name */
  function open(name) {
    tab = name;
    keepPlace({ tab });
    session.update({ fault: "" });
  }

  /** @param {Game} game */
  function content(game) {
    const { turn } = game;
    const [over, played] = [!turn, !totalsOnly(game)];
    const figures = () => [review(session, game, scoring()), statistics(session, game)];
    if (tab === "sheet") return sheet(session, game, scoring());
    if (tab === "stats")
      return played ? [race(session, game), figures()] : h("p.empty", {}, words.oldResult);
    if (tab === "table") return table(session, game, scoring(), () => open("play"));
    return [
      h(
        "div.board",
        {},
        standings(session, game, scoring()),
        (over || !scoring() || roomy.matches) && played && race(session, game),
        over && played && figures(),
      ),
      h(
        "section.talk",
        {},
        h("div.news", { role: "status" }, news(session, game)),
        turn && turnLine(session, game, turn, scoring()),
        turn && scoring() && odds(session, game, turn),
      ),
      h("section.pad", {}, turn ? scoring() && pad(session, game, turn) : afterwards(game)),
    ];
  }

  /** Rematch is in the middle, where no tap ends a game. @param {Game} game */
  function afterwards(game) {
    const rematch = () => session.attempt(session.rematch({}));
    if (game.rematch)
      return h("div.actions", {}, h("button.main.wide", { onclick: rematch }, words.toRematch));
    return (
      scoring() &&
      h(
        "div.actions",
        {},
        h("button", { onclick: () => setUpRematch(session, game) }, words.whoStarts),
        h("button.main", { "aria-keyshortcuts": "M", onclick: rematch }, words.rematch),
        h("button", { onclick: () => open("sheet") }, words.seeSheet),
      )
    );
  }

  /** @param {KeyboardEvent} event */
  function typed(event) {
    const busy = event.ctrlKey || event.metaKey || event.altKey || event.repeat;
    if (!busy && tab === "play" && scoring() && !document.querySelector("dialog"))
      onKey(session, event.key);
  }

  /** @param {Event} event */
  function printed(event) {
    printing = event.type === "beforeprint";
    show();
  }

  const whileHere = { signal: leaving };
  addEventListener("keydown", typed, whileHere);
  addEventListener("beforeprint", printed, whileHere);
  addEventListener("afterprint", printed, whileHere);
  for (const medium of [roomy, onPaper]) medium.addEventListener("change", show, whileHere);
  openTray(id);
  stayAwake(leaving);
  arrive(session, query);
  session.open();
}
