// One game as this phone knows it, and the writes that the phone makes to it.

import { accessTo, passKeysOn } from "../api/club.js";
import { ask, connection, idempotent, isRefusal, now, Refusal } from "../api/http.js";
import { explain } from "../words/words.js";
import { append, change, changes, find, forget, read } from "./copies.js";
import { Derived } from "./derived.js";
import { allSent, hear, refreshCopy, send } from "./outbox.js";
import { after, samePlay, shown } from "./position.js";
import { knownTable } from "./rules.js";
import { startRematch } from "./start.js";
import { track } from "./tracking.js";

/**
 * @import { Copy } from "./copies.js"
 * @import { Adjustment, Game, Move, Rules, SheetTurn } from "../api/types.js"
 */

export class Session {
  /** The server's game, with the waiting moves forecast on it. @type {Game | null} */
  game = null;
  /** @type {SheetTurn[]} */
  turns = [];
  /** @type {Adjustment[]} */
  adjustments = [];
  /** @type {Copy["access"]} */
  access = null;
  /** True while the game exists only on this phone. */
  local = false;
  gone = false;
  /** True during a write that needs the server. */
  sending = false;
  fault = "";
  /** When another phone or tab last changed the play, by `performance.now()`. */
  movedElsewhereAt = -Infinity;

  /** @type {Copy | null} */
  #copy = null;
  #entering = false;
  /** The latest write that needs the server. Moves wait for it. @type {Promise<unknown>} */
  #writing = Promise.resolve();
  #tracking = false;
  /** False while the game shown is only what the phone remembers. */
  #heard = false;
  #derived;

  /** @param {string} id @param {() => void} changed @param {AbortSignal} leaving */
  constructor(id, changed, leaving) {
    this.id = id;
    this.changed = changed;
    this.leaving = leaving;
    this.#derived = new Derived(() => this.update({}), leaving);
  }

  open() {
    const { leaving: signal } = this;
    this.#copy = find(this.id);
    changes.addEventListener("change", () => this.#reread(), { signal });
    connection.addEventListener("change", () => this.update({}), { signal });
    if (this.#copy) change(this.#copy.name, { used: Date.now() });
    else this.#reread();
  }

  /** Every legal keep under the game's rules. */
  get keeps() {
    return (this.game && knownTable(this.game.rules)?.keeps) ?? [];
  }

  /** @param {Partial<Session>} fields */
  update(fields) {
    Object.assign(this, fields);
    if (!this.leaving.aborted) this.changed();
  }

  /**
   * Enters a move of play. It shows at once, and is sent when the server can be reached.
   * @param {Move} move
   * @param {number} [version] the one that the user had before them
   * @returns {Promise<void>} rejects with a refusal
   */
  async enter(move, version) {
    const seen = this.game;
    while (this.sending) await this.#writing;
    if (seen && this.game && !samePlay(seen, this.game)) throw new Refusal({ code: "unsent" });
    const copy = this.#present();
    const position = shown(copy);
    const { game } = position;
    if ((version ?? game.version) !== game.version) throw new Refusal({ code: "stale_version" });
    const made = { ...inOrder(move), at: now() };
    const foreseeable = game.version === copy.game.version + copy.waiting.length;
    const next = foreseeable ? after(position, [made])?.game : null;
    if (!next) {
      return this.write("POST /moves", { moves: [made], expected_version: game.version });
    }
    const player = ["undo", "redo"].includes(move.type) ? undefined : game.turn?.player;
    const keep = move.type === "roll" ? (next.last?.keep ?? undefined) : undefined; // as logged
    this.fault = "";
    this.#entering = true;
    append(copy.name, [{ ...made, keep, player, version: next.version }]);
    this.#entering = false;
    send(copy.name);
  }

  /**
   * A write that only the server can judge.
   * @param {string} route as in "PATCH /players/2"
   * @param {object} [body]
   * @returns {Promise<void>} rejects with a refusal
   */
  async write(route, body) {
    await this.#alone(async () => {
      const { name, game, access } = await allSent(this.#present().name);
      const [method = "POST", path = ""] = route.split(" ");
      const guarded = { expected_version: game.version, ...body };
      const call = { method, path: `games/${game.id}${path}`, body: guarded, key: access?.key };
      try {
        const reply = await ask({ ...call, headers: idempotent() });
        if (reply) hear(name, reply);
        else forget(name);
      } catch (error) {
        if (isRefusal(error, "stale_version", "not_found")) await refreshCopy(game.id);
        if (isRefusal(error, "unauthorized", "forbidden")) await this.checkAccess();
        throw error;
      }
    });
  }

  /** A write whose refusal is shown on the screen. @param {string} route @param {object} [body] */
  send(route, body) {
    if (!this.sending) this.attempt(this.write(route, body));
  }

  /** Shows the refusal, if there is one. @param {Promise<unknown>} action */
  attempt(action) {
    action.catch((error) => this.update({ fault: explain(error) }));
  }

  /** Starts the rematch, or goes to it. @param {{ first?: number, rules?: Partial<Rules> }} body */
  async rematch(body = {}) {
    const id = this.game?.rematch ?? (await this.#alone(() => startRematch(this.#present(), body)));
    this.goToRematch(id);
  }

  /** @param {string} id */
  goToRematch(id) {
    if (!find(id)?.start) passKeysOn(this.id, id);
    if (!this.leaving.aborted) location.hash = location.hash.replace(this.id, id);
  }

  /** Asks the server what this phone may do. The last answer holds while it is away. */
  async checkAccess() {
    const access = this.local ? null : await accessTo(this.id).catch(() => null);
    const changed = access && JSON.stringify(access) !== JSON.stringify(this.access);
    if (changed && this.#copy) change(this.#copy.name, { access });
  }

  /**
   * Something that the server works out from the game, fetched once per version. Until it arrives
   * this gives the one before, or undefined.
   * @param {string} what its path under the game, as in "stats"
   * @returns {any} the reply, or a Refusal
   */
  fetched(what) {
    return this.#copy ? this.#derived.get(what, this.#copy) : undefined;
  }

  #present() {
    const copy = this.#copy && read(this.#copy.name);
    if (!copy) throw new Refusal({ code: "not_found" });
    return copy;
  }

  /** @template T @param {() => Promise<T>} write */
  #alone(write) {
    if (this.sending) throw new Refusal({ code: "unsent" });
    this.update({ sending: true, fault: "" });
    const writing = write().finally(() => this.update({ sending: false }));
    this.#writing = writing.catch(() => {});
    return writing;
  }

  /** Shows the copy as it is now stored. */
  #reread() {
    const [before, name] = [this.game, this.#copy?.name ?? this.id];
    const copy = read(name);
    const gone = !copy && (this.gone || Boolean(this.#copy));
    this.#copy = copy;
    this.local = Boolean(copy?.start);
    if (copy && copy.game.id !== this.id) {
      history.replaceState(history.state, "", location.hash.replace(this.id, copy.game.id));
      this.id = copy.game.id;
    }
    if (!this.local && !this.#tracking) this.#track(name);
    if (!copy) return this.update({ gone });

    const { game, turns } = shown(copy);
    const byUs = this.#entering || this.sending;
    // A rename counts too, since it changes what an undo takes back.
    const moved =
      before && (!samePlay(before, game) || before.undoable?.type !== game.undoable?.type);
    if (moved && !byUs) this.movedElsewhereAt = performance.now();
    this.update({ game, turns, adjustments: copy.sheet.adjustments, access: copy.access, gone });
    if (game.rematch && !before?.rematch && this.#heard && !byUs) this.goToRematch(game.rematch);
  }

  /** @param {string} name */
  #track(name) {
    this.#tracking = true;
    const heard = () => {
      this.#heard = true;
    };
    const gone = () => this.update({ gone: !this.#copy });
    track(name, this.id, { heard, gone }, this.leaving);
  }
}

/** A move with its dice sorted, as the log holds them. @param {Move} move @returns {Move} */
const inOrder = (move) => ({
  ...move,
  dice: move.dice && [...move.dice].sort(),
  keep: move.keep?.length ? [...move.keep].sort() : undefined,
});
