// The line on every screen that says what has not reached the server.

import { connection, now, pause, reachable, request } from "../../api/http.js";
import { changes, isSafe, unsent } from "../../sync/copies.js";
import { isLive, liveness } from "../../sync/live.js";
import { sendAll } from "../../sync/outbox.js";
import { stockUp } from "../../sync/rules.js";
import { draw, h } from "../../ui/dom.js";
import { words } from "../../words/words.js";
import { askAboutConflict } from "./conflict.js";
import { deliverLeftover, leftovers } from "./first-release.js";

/** A move that goes through this fast is not mentioned, so that the line does not flicker. */
const PROMPT = 1200;

/** @param {Element | null} place */
export function startOffline(place) {
  /** The conflicts that have been put to the user. @type {string[]} */
  let asked = [];
  let timer = 0;

  function show() {
    const copies = unsent();
    const conflicts = copies.filter(({ conflict }) => conflict).map(({ name }) => name);
    // A new game that is refused at once has no moves, and its form says why.
    const unasked = copies.find(
      ({ name, conflict, waiting }) => conflict && waiting.length && !asked.includes(name),
    )?.name;
    asked = asked.filter((name) => conflicts.includes(name));
    if (unasked && !document.hidden && !document.querySelector(".conflict")) {
      asked.push(unasked);
      askAboutConflict(unasked);
    }
    if (place) draw(place, line(copies, conflicts[0]));
    clearTimeout(timer);
    if (copies.length) timer = setTimeout(show, PROMPT / 2);
  }

  /** @param {import("../../sync/copies.js").Copy[]} copies @param {string | undefined} conflict */
  function line(copies, conflict) {
    const text = words.connection;
    const moves = copies.flatMap(({ waiting }) => waiting);
    const count = moves.length + leftovers().length;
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

  document.addEventListener("visibilitychange", show);
  for (const source of [changes, connection, liveness]) source.addEventListener("change", show);
  addEventListener("beforeunload", (event) => !unsent().every(isSafe) && event.preventDefault());
  for (const id of leftovers()) deliverLeftover(id).then(show);
  // Browsers withhold service workers from plain http, but for localhost.
  navigator.serviceWorker?.register("service-worker.js").catch(() => {});
  keepTrying();
  show();
}

/** Sends what any tab has left waiting, and finds out when the server is back. */
async function keepTrying() {
  for (let stocked = false; ; await pause(3000)) {
    sendAll();
    if (!reachable()) await request({ path: "health" }).catch(() => {});
    if (reachable() && !stocked)
      stocked = await stockUp().then(
        () => true,
        () => false,
      );
  }
}
