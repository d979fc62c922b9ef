// What only the server can work out from a game, such as odds and statistics.

import { isTemporary, needsServer, Refusal, reachable, request } from "../api/http.js";
import { isUnsent } from "./copies.js";
import { identical } from "./game.js";

/** @import { Game } from "../api/types.js" */

/** A browser has six connections to a server, and slow odds must leave some for the moves. */
const MOST_AT_ONCE = 2;
/** Longer than the server takes to give up on a job. */
const GIVE_UP_AFTER = 60_000;

export class Derived {
  /** @type {Map<string, { of: Game, value: unknown, arrived: boolean }>} */
  #held = new Map();
  /** @type {Set<AbortController>} */
  #requests = new Set();

  /** @param {() => void} arrived called after each reply @param {AbortSignal} leaving */
  constructor(arrived, leaving) {
    this.arrived = arrived;
    leaving.addEventListener("abort", () => {
      for (const pending of this.#requests) pending.abort();
    });
  }

  /**
   * Gives what is held, and asks for it anew if that is of another version. What has to wait for
   * its turn is asked for when the screen is drawn after the next reply.
   * @param {string} what its path under the game
   * @param {import("./copies.js").Copy} copy
   */
  get(what, copy) {
    const held = this.#held.get(what);
    const current = held && identical(held.of, copy.game) && !isUnsent(copy);
    if (current && held.arrived) return held.value;
    if (!reachable()) return needsServer();
    if (copy.conflict) return new Refusal({ code: "undecided" });
    const busy = held?.arrived === false || this.#requests.size >= MOST_AT_ONCE;
    if (!busy && !isUnsent(copy)) this.#fetch(what, copy.game);
    return held?.value;
  }

  /** Forgets the failures that may pass, so that those are asked for again. */
  retry() {
    for (const [what, { value, arrived }] of this.#held)
      if (arrived && isTemporary(value)) this.#held.delete(what);
  }

  /** @param {string} what @param {Game} game */
  async #fetch(what, game) {
    const entry = { of: game, value: this.#held.get(what)?.value, arrived: false };
    const pending = new AbortController();
    const timer = setTimeout(() => pending.abort(), GIVE_UP_AFTER);
    this.#held.set(what, entry);
    this.#requests.add(pending);
    const call = { path: `games/${game.id}/${what}`, patient: true, signal: pending.signal };
    entry.value = await request(call).catch((error) => error);
    entry.arrived = true;
    clearTimeout(timer);
    this.#requests.delete(pending);
    this.arrived();
  }
}
