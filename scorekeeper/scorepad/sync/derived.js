// What only the server can work out from a game, such as odds and statistics.

import { backOff, isTemporary, needsServer, reachable, request } from "../api/http.js";
import { isUnsent } from "./copies.js";
import { identical } from "./outbox.js";

/** @import { Game } from "../api/types.js" */

export class Derived {
  /** @type {Map<string, { of: Game, value: unknown, arrived: boolean }>} */
  #held = new Map();

  /** @param {() => void} arrived @param {AbortSignal} leaving */
  constructor(arrived, leaving) {
    this.arrived = arrived;
    this.leaving = leaving;
  }

  /** @param {string} what its path under the game @param {import("./copies.js").Copy} copy */
  get(what, copy) {
    const held = this.#held.get(what);
    const current = held && identical(held.of, copy.game) && !isUnsent(copy);
    if (current && held.arrived) return held.value;
    if (!reachable() || copy.conflict) return needsServer();
    if (!current && !isUnsent(copy)) this.#fetch(what, copy.game);
    return held?.value;
  }

  /** @param {string} what @param {Game} game */
  async #fetch(what, game) {
    const entry = { of: game, value: this.#held.get(what)?.value, arrived: false };
    this.#held.set(what, entry);
    for (let tries = 1; this.#held.get(what) === entry && !this.leaving.aborted; tries++) {
      const value = await request({ path: `games/${game.id}/${what}` }).catch((error) => error);
      if (!isTemporary(value)) {
        Object.assign(entry, { value, arrived: true });
        return this.arrived();
      }
      await backOff(tries, value);
    }
  }
}
