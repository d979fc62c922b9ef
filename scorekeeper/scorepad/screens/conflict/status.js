// The line on every screen that says what has not reached the server.

import { connection, now, reachable } from "../../api/http.js";
import { isLink } from "../../forecast/referee.js";
import { changes, earlierOf, isSafe, unsent } from "../../sync/copies.js";
import { isLive } from "../../sync/live.js";
import { atStake } from "../../sync/log.js";
import { draw, h } from "../../ui/dom.js";
import { words } from "../../words/words.js";
import { askAboutConflict } from "./conflict.js";

/** @import { Copy } from "../../sync/copies.js" */

/** A move that goes through this fast is not mentioned, so that the line does not flicker. */
const PROMPT = 1200;

/** What can be done with a lost rematch depends on the answer for the game before it. @param {Copy} copy */
const isDue = (copy) => copy.conflict && (copy.conflict.theirs || !earlierOf(copy)?.conflict);

/** @param {Element | null} place */
export function showStatus(place) {
  /** The conflicts that have been put to the user. @type {string[]} */
  let asked = [];
  let timer = 0;

  function show() {
    const copies = unsent();
    const conflicts = copies.filter(isDue).map(({ name }) => name);
    const unasked = conflicts.find((name) => !asked.includes(name));
    asked = asked.filter((name) => conflicts.includes(name));
    if (unasked && !document.hidden && !document.querySelector(".conflict, .sign.stops")) {
      asked.push(unasked);
      askAboutConflict(unasked, true);
    }
    if (place) draw(place, line(copies, conflicts[0]));
    if (copies.length) showIn(PROMPT / 2);
  }

  /** Never at once: a new game that is refused is withdrawn, and its form says why. */
  function showIn(milliseconds = 0) {
    clearTimeout(timer);
    timer = setTimeout(show, milliseconds);
  }

  /** @param {Copy[]} copies @param {string | undefined} conflict */
  function line(copies, conflict) {
    const text = words.connection;
    const count = copies.flatMap(atStake).filter((entry) => !isLink(entry)).length;
    const times = copies.map(({ waiting, game }) => waiting[0]?.at ?? game.created_at);
    const slow = times.some((at) => Math.abs(Date.parse(now()) - Date.parse(at)) > PROMPT);
    const waits = count ? text.moves(count) : copies.length > 0 && text.game;
    if (conflict)
      return h("button.urgent", { onclick: () => askAboutConflict(conflict) }, text.decide(count));
    if (!copies.every(isSafe) && (slow || !reachable()))
      return h("p.urgent", {}, text.unsafe(count));
    if (!reachable()) return h("p", {}, `${text.offline} ${waits || text.notLive}`);
    if (slow) return h("p", {}, `${text.sending} ${waits}`);
    return !isLive() && h("p", {}, text.notLive);
  }

  /** A new screen takes away a question that is showing, so that is asked again. */
  function screenLeft() {
    if (document.querySelector(".conflict, .decide")) asked = [];
  }

  addEventListener("hashchange", screenLeft, { capture: true }); // before it has gone
  document.addEventListener("visibilitychange", show);
  for (const source of [changes, connection]) source.addEventListener("change", () => showIn());
  addEventListener("beforeunload", (event) => !unsent().every(isSafe) && event.preventDefault());
  show();
}
