// One game as this phone knows it, and the writes that the phone makes to it.

import { accessTo } from "../client/club.js";
import { allOf, isRefusal, Refusal, untilAnswered } from "../client/http.js";
import { follow } from "../client/live.js";
import { recall, remember } from "../client/memory.js";
import { post, resume } from "../client/outbox.js";
import { explain } from "../words/words.js";

/** @typedef {import("../client/types.js").Game} Game */

/** @type {Record<string, string>} */
const ROUTES = {
  roll: "rolls",
  keep: "keeps",
  declare_keep: "keeps",
  bank: "banks",
  declare_farkle: "farkles",
  declare_turn: "turns",
  piggyback: "piggybacks",
  undo: "undo",
  redo: "redo",
};

export class Session {
  local = false;
  live = true;
  waiting = 0;
  movedElsewhereAt = -Infinity;
  /** @type {Game | null} */
  game = null;
  /** @type {Awaited<ReturnType<typeof accessTo>> | null} */
  access = null;
  gone = false;
  sending = false;
  fault = "";
  /** The faces tapped so far of the roll that is due. @type {number[]} */
  entered = [];
  /** The places in the waiting roll that the player has chosen. @type {number[] | null} */
  chosen = null;
  /** @type {Map<string, { version: number, value: any }>} */
  #fetched = new Map();
  /** False until the server is heard from: what was last seen may be from before a restore. */
  #live = false;

  /** @param {string} id @param {() => void} changed @param {AbortSignal} leaving */
  constructor(id, changed, leaving) {
    this.id = id;
    this.changed = changed;
    this.leaving = leaving;
  }

  async open() {
    const { id } = this;
    // What was last seen, for a reload while the server is out of reach.
    const seen = recall("seen");
    if (seen?.game.id === id) Object.assign(this, { game: seen.game, access: seen.access });
    const unsent = resume(id);
    if (unsent) this.#await(unsent).catch((error) => this.#show(error));
    const follower = {
      version: () => (this.#live ? this.game?.version : undefined),
      changed: (/** @type {Game} */ game) => this.#accept(game),
      gone: () => this.update({ gone: true }),
    };
    follow(id, follower, this.leaving);
    this.update({});
    this.update({ access: await accessTo(id) });
    this.#note();
  }

  /** @param {Partial<Session>} changes */
  update(changes) {
    Object.assign(this, changes);
    if (!this.leaving.aborted) this.changed();
  }

  /**
   * Writes with both guards. Rejects with the server's refusal.
   * @param {string} route as in "POST /rolls"
   * @param {object} [body]
   */
  async write(route, body) {
    if (this.sending) throw new Refusal({ code: "unsent", detail: "" });
    const [method = "POST", path = ""] = route.split(" ");
    const guarded = { expected_version: this.game?.version, ...body };
    const key = this.access?.key ?? null;
    await this.#await(
      post(this.id, { method, path: `games/${this.id}${path}`, body: guarded, key }),
    );
  }

  /** @param {import("../client/types.js").Move} move @param {number} [version] */
  enter({ type, ...fields }, version = this.game?.version) {
    const declared = type === "declare_keep" && { without_roll: true };
    return this.write(`POST /${ROUTES[type]}`, {
      ...fields,
      ...declared,
      expected_version: version,
    });
  }

  /** @param {Promise<unknown>} action */
  attempt(action) {
    action.catch((error) => this.#show(error));
  }

  /** @param {object} [changes] */
  async rematch(changes) {
    if (this.game?.rematch) this.goToRematch(this.game.rematch);
    else await this.write("POST /rematch", changes);
  }

  async checkAccess() {
    this.update({ access: await accessTo(this.id) });
  }

  /** @returns {import("../client/types.js").FinishedTurn[]} */
  get turns() {
    const turns = this.fetched("turns");
    return Array.isArray(turns) ? turns : [];
  }

  /** @returns {import("../client/types.js").Adjustment[]} */
  get adjustments() {
    const adjustments = this.fetched("adjustments");
    return Array.isArray(adjustments) ? adjustments : [];
  }

  /** A write whose refusal is shown on the screen. @param {string} route @param {object} [body] */
  send(route, body) {
    if (!this.sending) this.write(route, body).catch((error) => this.#show(error));
  }

  /**
   * Something that follows from the game, fetched once per version. Until it arrives this gives
   * the one before, or undefined.
   * @param {string} what
   * @returns {any} the reply, or a Refusal
   */
  fetched(what) {
    const version = this.game?.version ?? 0;
    const held = this.#fetched.get(what);
    if (held?.version !== version) {
      const entry = { version, value: held?.value };
      const path = `games/${this.id}/${what}`;
      this.#fetched.set(what, entry);
      (["turns", "adjustments"].includes(what) ? allOf(path) : untilAnswered({ path }))
        .catch((refusal) => refusal)
        .then((value) => {
          entry.value = value;
          this.update({});
        });
    }
    return held?.value;
  }

  /** @param {Promise<Game | null>} delivery */
  async #await(delivery) {
    this.update({ sending: true, fault: "" });
    try {
      const game = await delivery;
      if (game?.id === this.id) this.#accept(game);
      else if (game) this.goToRematch(game.id);
    } catch (error) {
      if (isRefusal(error, "stale_version")) {
        this.#accept(await untilAnswered({ path: `games/${this.id}` }));
      }
      throw error;
    } finally {
      this.update({ sending: false, entered: [] });
    }
  }

  /** @param {string} id */
  goToRematch(id) {
    // A scoring link holds for the rematch too.
    for (const name of ["key", "shared"]) {
      remember(`${name}.${id}`, recall(`${name}.${id}`) ?? recall(`${name}.${this.id}`));
    }
    if (!this.leaving.aborted) location.hash = location.hash.replace(this.id, id);
  }

  /** @param {Game} game */
  #accept(game) {
    const held = this.#live ? this.game : null;
    if (held && game.version <= held.version) return; // replies can arrive out of order
    this.#live = true;
    if (game.version !== this.game?.version) Object.assign(this, { entered: [], chosen: null });
    this.update({ game });
    this.#note();
    if (held && game.rematch && !held.rematch) this.goToRematch(game.rematch);
  }

  #note() {
    if (this.game) remember("seen", { game: this.game, access: this.access });
  }

  /** @param {unknown} error */
  #show(error) {
    this.update({ fault: explain(error) });
  }
}
