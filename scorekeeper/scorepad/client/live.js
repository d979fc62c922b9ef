// Following a game: a stream for speed, and polls for when the stream is refused or has died
// without a word.

import { isRefusal, once, pause } from "./http.js";

/**
 * @param {string} id
 * @param {object} follower
 * @param {() => number | undefined} follower.version
 * @param {(game: import("./types.js").Game) => void} follower.changed
 * @param {() => void} follower.gone
 * @param {AbortSignal} leaving
 */
export async function follow(id, { version, changed, gone }, leaving) {
  /** @type {EventSource | null} */
  let stream = null;
  let deleted = false;

  function listen() {
    const source = new EventSource(`games/${id}/stream`);
    source.addEventListener("game", (event) => changed(JSON.parse(event.data)));
    source.addEventListener("deleted", end);
    return source;
  }

  function hangUp() {
    stream?.close();
    stream = null;
  }

  function end() {
    deleted = true;
    hangUp();
    gone();
  }

  leaving.addEventListener("abort", hangUp);
  while (!leaving.aborted && !deleted) {
    // A browser has only six connections to a server, so a hidden tab gives its own back.
    if (document.hidden || stream?.readyState === EventSource.CLOSED) hangUp();
    if (!document.hidden) {
      stream ??= listen();
      try {
        const held = version();
        const game = await once({ path: `games/${id}`, headers: { "If-None-Match": `"${held}"` } });
        if (game && held && held === version()) hangUp(); // it missed a change
        if (game) changed(game);
      } catch (error) {
        if (isRefusal(error, "not_found")) end();
        hangUp();
      }
    }
    await pause(stream?.readyState === EventSource.OPEN ? 10000 : 2000);
  }
}
