// One game as this phone knows it, and the writes that the phone makes to it.

import { accessTo, passKeysOn } from "../api/club.js";
import { act, connection, ignoreRefusal, isRefusal, now, Refusal, reachable } from "../api/http.js";
import { explain } from "../words/words.js";
import { append, change, changes, find, forget, isUnsent, read } from "./copies.js";
import { Derived } from "./derived.js";
import { follow } from "./live.js";
import { allSent, check, fetchCopy, hear, refreshCopy, send } from "./outbox.js";
import { after, samePlay, shown } from "./position.js";
import { knownTable } from "./rules.js";
import { newestAfter } from "./server.js";
import { startRematch } from "./start.js";

/**
 * @import { Copy } from "./copies.js"
 * @import { Adjustment, Game, Keep, Move, Rules, SheetTurn } from "../api/types.js"
 */

export class Session {
  /** The server's game, with the waiting moves forecast on it. @type {Game | null} */
  game = null;
  /** @type {SheetTurn[]} */
  turns = [];
  /** @type {Adjustment[]} */
  adjustments = [];
  /** Every legal keep under the game's rules. @type {Keep[]} */
  keeps = [];
  /** @type {Copy["access"]} */
  access = null;
  gone = false;
  /** Set for a link, which is to the evening's play however late it is opened. */
  toNewest = false;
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
  #following = false;
  /** False while the game shown is only what the phone remembers. */
  #inStep = false;
  #derived;

  /** @param {string} id @param {() => void} changed @param {AbortSignal} leaving */
  constructor(id, changed, leaving) {
    this.id = id;
    this.changed = changed;
    this.leaving = leaving;
    this.#derived = new Derived(() => this.update({}));
  }

  open() {
    const { leaving: signal } = this;
    this.#copy = find(this.id);
    changes.addEventListener("change", () => this.#reread(), { signal });
    connection.addEventListener("change", () => this.update({}), { signal });
    if (this.#copy) change(this.#copy.name, { used: Date.now() });
    else this.#reread();
  }

  /** Whether only what the phone can work out by itself can be entered. */
  get offline() {
    return !reachable() || Boolean(this.#copy?.start || this.#copy?.parted);
  }

  /** Whether the phone has moves that the server lacks. */
  get unsent() {
    return Boolean(this.#copy && isUnsent(this.#copy));
  }

  /** @param {Partial<Session>} fields */
  update(fields) {
    Object.assign(this, fields);
    if (!this.leaving.aborted) this.changed();
  }

  /**
   * Enters play or an adjustment. It shows at once, and is sent when the server can be reached.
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
    const made = inOrder(move);
    const foreseeable = game.version === copy.game.version + copy.waiting.length;
    const next = foreseeable ? after(position, [made])?.game : null;
    if (!next) return this.write("POST /moves", { moves: [made], expected_version: game.version });
    const ofTurn = !["undo", "redo", "adjust"].includes(move.type);
    const player = ofTurn ? game.turn?.player : move.player;
    const keep = move.type === "roll" ? (next.last?.keep ?? undefined) : undefined; // as logged
    this.fault = "";
    this.#entering = true;
    append(copy.name, [{ ...made, keep, player, at: now(), version: next.version }]);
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
      const { name, game, access, entered } = await allSent(this.#present().name);
      const [method = "POST", path = ""] = route.split(" ");
      const guarded = { expected_version: game.version, ...body };
      const call = { method, path: `games/${game.id}${path}`, body: guarded, key: access?.key };
      // Noted first, since the reply may be lost. Whoever deletes a game gives up its play.
      change(name, { entered: route === "DELETE" ? 0 : game.version + 1 });
      try {
        const reply = await act(call);
        if (reply) await hear(name, reply);
        else forget(name);
      } catch (error) {
        if (!isRefusal(error, "unanswered", "not_found")) change(name, { entered });
        if (isRefusal(error, "stale_version", "not_found")) await refreshCopy(game.id);
        if (isRefusal(error, "unauthorized", "forbidden"))
          await this.checkAccess().catch(ignoreRefusal);
        throw error;
      }
    });
  }

  /**
   * Writes on the version that a dialog opened with. Once told that the game has moved on, the user
   * may send what they filled in again.
   * @param {Game} game
   */
  writerAt({ version }) {
    return async (/** @type {string} */ route, /** @type {object} */ body) => {
      try {
        await this.write(route, { ...body, expected_version: version });
        version += 1;
      } catch (error) {
        if (isRefusal(error, "stale_version")) version = this.game?.version ?? version;
        throw error;
      }
    };
  }

  /** Shows the refusal, if there is one. @param {Promise<unknown>} action */
  attempt(action) {
    action.catch((error) => this.update({ fault: explain(error) }));
  }

  /** Starts the rematch, or goes to it. @param {{ first?: number, rules?: Partial<Rules> }} body */
  async rematch(body = {}) {
    const id = this.game?.rematch ?? (await this.#alone(() => startRematch(this.#present(), body)));
    this.#goTo(id);
  }

  /** Asks the server what this phone may do. */
  async checkAccess() {
    const access = await accessTo(this.id);
    const changed = JSON.stringify(access) !== JSON.stringify(this.access);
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

  /** @param {string} id the rematch's */
  #goTo(id) {
    passKeysOn(this.id, id);
    if (!this.leaving.aborted) location.hash = location.hash.replace(this.id, id);
  }

  /** Shows the copy as it is now stored. */
  #reread() {
    const [before, held] = [this.game, this.#copy];
    const copy = read(held?.name ?? this.id);
    this.#copy = copy;
    if (copy && copy.game.id !== this.id) {
      history.replaceState(history.state, "", location.hash.replace(this.id, copy.game.id));
      this.id = copy.game.id;
    }
    if (!copy?.start && !this.#following) {
      this.#following = true;
      const heard = (/** @type {Game} */ game) => hear(this.#copy?.name ?? this.id, game);
      follow(this.id, () => this.#look(), heard, this.leaving);
    }
    if (!copy) {
      if (held) this.#goOnFrom(read(held.start?.after ?? "")?.game.id).catch(ignoreRefusal);
      return this.update({ gone: this.gone || Boolean(held) });
    }

    // A phone that can no longer score goes on watching.
    const { game, sheet } = (!copy.access?.score && copy.parted?.theirs) || shown(copy);
    const byUs = this.#entering || this.sending;
    // A rename counts too, since it changes what an undo takes back.
    const moved =
      before && (!samePlay(before, game) || before.undoable?.type !== game.undoable?.type);
    if (moved && !byUs) this.movedElsewhereAt = performance.now();
    if (before?.version !== game.version) this.fault = ""; // it was about another version
    const { turns, adjustments } = sheet;
    const keeps = knownTable(game.rules)?.keeps ?? [];
    this.update({ game, turns, adjustments, keeps, access: copy.access, gone: false });
    if (game.rematch && !before?.rematch && this.#inStep && !byUs) this.#goTo(game.rematch);
  }

  /** Asks the server how things stand. Gives the version there, or 0 if it has no such game. */
  async #look() {
    try {
      await (this.#copy ? check(this.#copy.name) : fetchCopy(this.id));
    } catch (error) {
      if (!isRefusal(error, "not_found")) throw error;
      await this.#goOnFrom();
      this.update({ gone: true });
    }
    // Stopping a link changes no game, so no stream tells of it.
    const isGuest = this.access?.score && !this.access.manage;
    const isLost = this.access && this.#copy?.parted && !this.#copy.parted.theirs;
    if (!isLost && (!this.#inStep || !this.access || isGuest)) await this.checkAccess();
    this.#inStep = true;
    if (this.toNewest && this.game?.rematch) await this.#goOnFrom();
    this.#derived.retry();
    this.update({});
    return (this.#copy?.parted ? this.#copy.parted.theirs : this.#copy)?.game.version ?? 0;
  }

  /** Goes to the evening's newest game, if that is another. */
  async #goOnFrom(id = this.id) {
    const newest = await newestAfter(id);
    if (newest && newest !== this.id && !this.leaving.aborted)
      location.replace(location.hash.replace(this.id, newest));
  }
}

/** A move with its dice sorted, as the log holds them. @param {Move} move @returns {Move} */
const inOrder = (move) => ({
  ...move,
  dice: move.dice && [...move.dice].sort(),
  keep: move.keep?.length ? [...move.keep].sort() : undefined,
});
