// The line on every screen that says what has not reached the server.

import { connection, reachable } from "../client/http.js";
import { draw } from "../parts/dom.js";
import { words } from "../words/words.js";

/** @param {Element | null} place */
export function startOffline(place) {
  if (place)
    connection.addEventListener("change", () => draw(place, !reachable() && words.offline));
}
