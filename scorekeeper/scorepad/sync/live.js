// Following a game: a stream for speed, and polls for when the stream is refused or has died
// without a word.

import { isRefusal, pause } from "../api/http.js";

/** Fires "change" when `isLive` does. */
export const liveness = new EventTarget();
let live = true;

/** False while the game on the screen may be out of date. */
export const isLive = () => live;

/** @param {boolean} following */
function report(following) {
  if (following === live) return;
  live = following;
  liveness.dispatchEvent(new Event("change"));
}

/**
 * @param {string} id
 * @param {object} follower
 * @param {(game: import("../api/types.js").Game) => void} follower.hear
 * @param {() => Promise<import("../api/types.js").Game>} follower.poll
 * @param {() => void} follower.gone
 * @param {AbortSignal} leaving
 */
export async function follow(id, { hear, poll, gone }, leaving) {
  /** @type {EventSource | null} */
  let stream = null;
  let streamed = 0;
  let wake = () => {};

  function listen() {
    const source = new EventSource(`games/${id}/stream`);
    source.addEventListener("game", (event) => {
      const game = JSON.parse(event.data);
      streamed = game.version;
      hear(game);
    });
    source.addEventListener("deleted", () => wake());
    source.addEventListener("error", () => streamed && wake());
    streamed = 0;
    return source;
  }

  function hangUp() {
    stream?.close();
    stream = null;
  }

  function leave() {
    hangUp();
    report(true);
  }

  leaving.addEventListener("abort", leave);
  while (!leaving.aborted) {
    const woken = new Promise((resolve) => {
      wake = () => resolve(hangUp());
    });
    // A browser has only six connections to a server, so a hidden tab gives its own back.
    if (document.hidden || stream?.readyState === EventSource.CLOSED) hangUp();
    if (!document.hidden) {
      stream ??= listen();
      const before = streamed;
      const answer = await poll().catch((error) => error);
      if (isRefusal(answer, "not_found")) {
        leave();
        return gone();
      }
      const failed = answer instanceof Error;
      const missed = before && before === streamed && answer.version !== streamed;
      if (failed || missed) hangUp();
      if (!leaving.aborted) report(!failed);
    }
    const open = stream?.readyState === EventSource.OPEN;
    await Promise.race([pause(open ? 10000 : 2000), Promise.all([woken, pause(300)])]);
  }
}
