// Following a game: a stream for speed, and polls for when the stream is refused or has died
// without a word.

import { connection, ignoreRefusal, pause } from "../api/http.js";

const BETWEEN_POLLS = { streaming: 10_000, otherwise: 2000 };
/** A request that reaches the server together with a stream's can be left waiting. */
const BEFORE_STREAM = 300;

let live = true;

/** False while the game on the screen may be out of date. */
export const isLive = () => live;

/** @param {boolean} following */
function report(following) {
  if (following === live) return;
  live = following;
  connection.dispatchEvent(new Event("change"));
}

/**
 * @param {string} id
 * @param {() => Promise<number>} poll gives the server's version, or 0 if it has no such game
 * @param {(game: import("../api/types.js").Game) => void} receive
 * @param {AbortSignal} leaving
 */
export async function follow(id, poll, receive, leaving) {
  /** @type {EventSource | null} */
  let stream = null;
  let streamed = 0;
  let wake = () => {};

  function listen() {
    const source = new EventSource(`games/${id}/stream`);
    source.addEventListener("game", (event) => {
      const game = JSON.parse(event.data);
      streamed = game.version;
      receive(game);
    });
    source.addEventListener("deleted", () => wake());
    source.addEventListener("error", () => streamed && wake());
    return source;
  }

  function hangUp() {
    stream?.close();
    [stream, streamed] = [null, 0];
  }

  leaving.addEventListener("abort", () => {
    hangUp();
    report(true);
  });
  while (!leaving.aborted) {
    const woken = new Promise((resolve) => {
      wake = () => resolve(hangUp());
    });
    // A browser has only six connections to a server, so a hidden tab gives its own back.
    const [hidden, before] = [document.hidden, streamed];
    const version = hidden ? 0 : await poll().catch(ignoreRefusal);
    if (!leaving.aborted) report(version !== undefined);
    const missed = before && before === streamed && version !== streamed;
    if (!version || missed || stream?.readyState === EventSource.CLOSED) hangUp();
    if (version && !stream) {
      await pause(BEFORE_STREAM);
      if (!leaving.aborted) stream = listen();
    }
    const slowly = streamed || version === 0;
    await Promise.race([pause(BETWEEN_POLLS[slowly ? "streaming" : "otherwise"]), woken]);
  }
}
