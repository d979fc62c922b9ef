// What only the server can work out from a game, such as odds and statistics.

import { ask, isTemporary, needsServer, Refusal, reachable } from "../api/http.js";
import { isUnsent } from "./copies.js";
import { identical } from "./position.js";

/** @import { Game } from "../api/types.js" */

export class Derived {
  /** @type {Map<string, { of: Game, value: unknown, arrived: boolean }>} */
  #held = new Map();

  /** @param {() => void} arrived */
  constructor(arrived) {
    this.arrived = arrived;
  }

  /** @param {string} what its path under the game @param {import("./copies.js").Copy} copy */
  get(what, copy) {
    const held = this.#held.get(what);
    const current = held && identical(held.of, copy.game) && !isUnsent(copy);
    if (current && held.arrived) return held.value;
    if (!reachable()) return needsServer();
    if (copy.parted) return new Refusal({ code: "undecided" });
    if (!current && !isUnsent(copy)) this.#fetch(what, copy.game);
    return held?.value;
  }

  /** Has what failed for want of an answer asked for again. */
  retry() {
    for (const [what, { value }] of this.#held) if (isTemporary(value)) this.#held.delete(what);
  }

  /** @param {string} what @param {Game} game */
  async #fetch(what, game) {
    const entry = { of: game, value: this.#held.get(what)?.value, arrived: false };
    this.#held.set(what, entry);
    entry.value = await ask({ path: `games/${game.id}/${what}` }).catch((error) => error);
    entry.arrived = true;
    this.arrived();
  }
}
