// A game's screen, with its four tabs. It draws itself anew whenever the session, the tray or the
// sign changes.

import { Session } from "../../sync/session.js";
import { drawKeepingFocus, h } from "../../ui/dom.js";
import { keepPlace, keptPlace } from "../../ui/history.js";
import { nameOf } from "../../ui/names.js";
import { icon, iconButton } from "../../ui/pictures.js";
import { holdTaps } from "../../ui/taps.js";
import { words } from "../../words/words.js";
import { questions } from "../conflict/conflict.js";
import { absence, arrive, scorersNotice, watchersNotices } from "./arrival.js";
import { advicePanel, oddsButton } from "./play/advice.js";
import { stayAwake } from "./play/awake.js";
import { nextGameButtons, resultPanel } from "./play/ending.js";
import { Narrator, whatNext } from "./play/narrator.js";
import { news, totalsOnly, trayInWords } from "./play/news.js";
import { onKey, pad } from "./play/pad.js";
import { previewOf } from "./play/preview.js";
import { Sign } from "./play/sign.js";
import { Speech } from "./play/speech.js";
import { standings } from "./play/standings.js";
import { Tray } from "./play/tray.js";
import { turnLine } from "./play/turn.js";
import { redoButton, undoButton } from "./play/undo.js";
import { race, statistics } from "./sheet/charts.js";
import { review } from "./sheet/review.js";
import { printedSheet, sheet } from "./sheet/sheet.js";
import { setUpRematch } from "./table/changes.js";
import { share } from "./table/share.js";
import { table } from "./table/table.js";

/**
 * @import { Game } from "../../api/types.js"
 * @import { Play } from "./play/preview.js"
 */

const largeScreen = matchMedia("(min-width: 900px) and (min-height: 501px)");
const onPaper = matchMedia("print");

/**
 * @param {Element} root
 * @param {string} id
 * @param {URLSearchParams} query
 * @param {AbortSignal} leaving
 * @param {boolean} arriving whether it takes the place of another screen, which had the focus
 */
export function gameScreen(root, id, query, leaving, arriving) {
  let tab = keptPlace().tab ?? "play";
  let printing = false;
  let hadPad = false;
  /** @type {Game | null} */
  let drawn = null;
  /** The turn as it was last drawn. @type {Play | null} */
  let play = null;
  let movedElsewhereAt = -Infinity;
  const session = new Session(id, show, leaving);
  const redraw = () => session.update({});
  const tray = new Tray(id, redraw);
  const sign = new Sign(redraw, padStopped);
  const controls = { session, tray, sign };
  const speech = new Speech(redraw, leaving);
  const narrator = new Narrator((text) => speech.say(text));
  // A stopped pad stays to catch the taps on their way, even if the phone's key has stopped too.
  const scoring = () => (session.access?.score ? !query.has("watch") : hadPad && sign.stopped);

  function show() {
    const { game, fault } = session;
    if (fault) {
      session.fault = "";
      return sign.stop(fault); // which draws the screen
    }
    const home = h("a.plain", { href: "#/", "aria-label": words.home }, icon("home"));
    if (session.gone || !game || !session.access) {
      root.className = "";
      return drawKeepingFocus(root, h("header.bar", {}, home), absence(session));
    }
    follow(game);
    if (printing || onPaper.matches) {
      root.className = "printed";
      return drawKeepingFocus(root, printedSheet(session, game));
    }
    const tabs = Object.entries(words.tabs).map(([name, label]) =>
      h("button.tab", { "aria-current": name === tab && "page", onclick: () => open(name) }, label),
    );
    const sharing = iconButton("share", words.share, { onclick: () => share(session, game) });
    const greeting = () => whatNext(game, words.isUp);
    root.className = `game ${scoring() ? "scoring" : "watching"} ${game.status} on-${tab}`;
    drawKeepingFocus(
      root,
      h("header.bar", {}, home, h("nav", {}, tabs), speech.button(greeting), sharing),
      h("main", { "data-key": tab }, content(game)),
      h("div.sign-place", {}, sign.draw(game)),
      h(
        "footer",
        {},
        scoring()
          ? takingBack(game)
          : [watchersNotices(session, query.has("watch")), speech.reminder(greeting)],
      ),
      narrator.draw(play ? trayInWords(play) : ""),
    );
    if (arriving) welcome(game);
  }

  /** Gives a keyboard, a screen reader and the loudspeaker their bearings. @param {Game} game */
  function welcome(game) {
    arriving = false;
    /** @type {HTMLElement | null} */ (root.querySelector(".talk"))?.focus({ preventScroll: true });
    if (game.version > 1) return;
    narrator.begin(game);
    // A screen reader announces a change to a live region, and not what a new one holds.
    requestAnimationFrame(() => setTimeout(redraw));
  }

  /** Brings all that depends on the game up to date with it. @param {Game} game */
  function follow(game) {
    const elsewhere = session.movedElsewhereAt > movedElsewhereAt && scoring();
    if (elsewhere) holdTaps();
    ({ movedElsewhereAt } = session);
    const [before, { turn }] = [drawn, game];
    drawn = game;
    const tapsLost = tray.follow(before, game, elsewhere);
    play = turn && { ...controls, game, turn, preview: previewOf(tray, game, turn, session.keeps) };
    hadPad ||= Boolean(turn) && scoring();
    narrator.follow(before, game, session.turns);
    // The rest of that turn's taps may come at any time, and would go to the next player.
    if (tapsLost) sign.stop(words.tapsLost);
  }

  /** Whatever is tapped after the sign is deliberate, and starts afresh. @param {string} why */
  function padStopped(why) {
    tray.typing = false;
    tray.filledAt = tray.flippedAt = -Infinity;
    // An iPhone cannot vibrate, so the loudspeaker says it too.
    speech.say(play ? `${why} ${words.isUp(nameOf(play.game, play.turn.player))}` : why);
  }

  /** @param {string} name */
  function open(name) {
    tab = name;
    keepPlace({ tab });
    sign.dismiss(); // its reason may not hold after a change to the sheet or the table
  }

  /** @param {Game} game */
  function content(game) {
    const played = !totalsOnly(game);
    const figures = () => [review(session, game, scoring()), statistics(session, game)];
    if (tab === "sheet") return sheet(session, game, scoring());
    if (tab === "stats")
      return played ? [race(session, game), figures()] : h("p.empty", {}, words.oldResult);
    if (tab === "table") return table(session, game, scoring(), () => open("play"));
    const board = h(
      "div.board",
      {},
      standings(session, game, play, scoring()),
      !play && scoring() && scorersNotice(session, game),
      (!play || !scoring() || largeScreen.matches) && played && race(session, game),
      !play && played && figures(),
    );
    const [above, below] = play ? duringPlay(play) : afterPlay(game);
    return [board, h("section.talk", { tabindex: -1 }, above), h("section.pad", {}, below)];
  }

  /** What goes above the pad, and the pad. @param {Play} play */
  function duringPlay(play) {
    const above = [h("div.news", {}, news(play, narrator.headline)), turnLine(play, scoring())];
    return scoring() ? [[above, advicePanel(play)], pad(play)] : [above, null];
  }

  /** Rematch goes above the pad's place, where no habit reaches it. @param {Game} game */
  function afterPlay(game) {
    const ways = { setUp: () => setUpRematch(session, game), openSheet: () => open("sheet") };
    return [nextGameButtons(session, game, scoring(), ways), resultPanel(sign, game, hadPad)];
  }

  /** @param {Game} game */
  function takingBack(game) {
    const odds = tab === "play" && play && oddsButton(session);
    return h("div.taking-back", {}, undoButton(controls, game), redoButton(controls, game), odds);
  }

  /** @param {KeyboardEvent} event */
  function keyPressed(event) {
    const modified = event.ctrlKey || event.metaKey || event.altKey || event.repeat;
    if (modified || document.querySelector("dialog")) return;
    if (event.key === "Escape") sign.dismiss();
    else if (tab === "play" && scoring()) onKey(controls, play, event.key);
  }

  /**
   * A tap that another phone's move made too late may have been one of several, so it stops the pad.
   * @param {any} event from ui/taps.js
   */
  function tapTurnedAway({ target, detail }) {
    const onPad = target.matches("[data-pad]");
    if (detail.held && onPad) sign.stop(words.otherPhone);
    else if (detail.held) sign.mention(words.otherPhone);
    else if (onPad) sign.mention(words.tooQuick);
  }

  /**
   * A dialog that opened by itself over the pad would be answered by taps that were meant for the pad.
   * @param {any} event
   */
  function questionComes(event) {
    if (!event.cancelable) sign.dismiss();
    else if (tab === "play" && hadPad && !session.gone) {
      event.preventDefault();
      sign.stop(words.notOnServer, event.detail);
    }
  }

  /** @param {Event} event */
  function printed(event) {
    printing = event.type === "beforeprint";
    show();
  }

  const whileHere = { signal: leaving };
  addEventListener("keydown", keyPressed, whileHere);
  root.addEventListener("turnedaway", tapTurnedAway);
  questions.addEventListener("question", questionComes, whileHere);
  addEventListener("beforeprint", printed, whileHere);
  addEventListener("afterprint", printed, whileHere);
  for (const medium of [largeScreen, onPaper]) medium.addEventListener("change", show, whileHere);
  stayAwake(leaving);
  arrive(session, query);
  session.open();
}
