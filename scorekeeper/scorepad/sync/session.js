// One game as a screen sees it: what to show, and what the user can do.

import { accessTo, passKeysOn } from "../api/club.js";
import { connection, ignoreRefusal, isRefusal, Refusal, reachable } from "../api/http.js";
import { explain } from "../words/words.js";
import { change, changes, find, isUnsent, read } from "./copies.js";
import { Derived } from "./derived.js";
import { samePlay } from "./game.js";
import { fetchCopy } from "./games.js";
import { follow } from "./live.js";
import { check, receive } from "./outbox.js";
import { rulesAfter } from "./rules.js";
import { newestAfter } from "./server.js";
import { shown } from "./shown.js";
import { eveningIsOver, gameBefore, mayTakeBack, startRematch, takeBackRematch } from "./start.js";
import { keepsFor } from "./tables.js";
import { deleteGame, enter, tryOut } from "./writes.js";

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
  /** Set for a shared link, which leads to the evening's newest game while the evening lasts. */
  toNewest = false;
  fault = "";
  /** When another phone or tab last changed the play, by `performance.now()`. */
  movedElsewhereAt = -Infinity;

  /** @type {Copy | null} */
  #copy = null;
  /** The name of the copy that this game is the rematch of. @type {string | undefined} */
  #before;
  /** How many of this screen's own moves are being entered. */
  #entering = 0;
  /** The change under way that ends in going to another game. @type {Promise<void> | null} */
  #departure = null;
  #following = false;
  /** False while the game shown is only what the phone remembers. */
  #polled = false;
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

  /** Whether what needs the server, such as deleting or sharing the game, is out of reach. */
  get offline() {
    return !reachable() || Boolean(this.#copy?.start || this.#copy?.conflict);
  }

  /** Whether the phone has moves that the server lacks. */
  get unsent() {
    return Boolean(this.#copy && isUnsent(this.#copy));
  }

  /** Whether the game has just gone back to an older version, on a phone that only watches. */
  get wentBack() {
    return Boolean(this.#copy?.wentBack);
  }

  /** Whether this is a rematch in which nothing has been played, and which the phone may remove. */
  get canTakeBackRematch() {
    return Boolean(this.#before && this.#copy && !this.game?.undoable && mayTakeBack(this.#copy));
  }

  /** @param {Partial<Session>} fields */
  update(fields) {
    Object.assign(this, fields);
    if (!this.leaving.aborted) this.changed();
  }

  /**
   * Enters any move. It shows at once, and is sent when the server can be reached.
   * @param {Move | Move[]} moves several go in together or not at all
   * @param {number} [version] the one that the user had before them
   * @returns {Promise<void>} rejects with a refusal
   */
  async enter(moves, version) {
    const list = [moves].flat().map((move) => ({ ...move }));
    for (const move of list)
      if (move.rules) move.rules = await rulesAfter(shown(this.#stored()).game.rules, move.rules);
    const copy = this.#stored();
    if (version !== undefined && version !== shown(copy).game.version)
      throw new Refusal({ code: "stale_version" });
    this.fault = "";
    this.#entering++;
    try {
      await enter(copy, list);
    } finally {
      this.#entering--;
    }
  }

  /**
   * As `enter`, on the version that a dialog opened with. Once told that the game has moved on, the
   * user may send what they filled in again.
   * @param {Game} game
   */
  enterAt({ version }) {
    return async (/** @type {Move | Move[]} */ moves) => {
      try {
        await this.enter(moves, version);
        version += [moves].flat().length;
      } catch (error) {
        if (isRefusal(error, "stale_version")) version = this.game?.version ?? version;
        throw error;
      }
    };
  }

  /**
   * The game and its sheet as the moves would leave them, or null if only the server can tell.
   * Throws what the server would refuse.
   * @param {Move | Move[]} moves
   */
  preview(moves) {
    const snapshot = tryOut(this.#stored(), [moves].flat())?.snapshot;
    return snapshot ? { game: snapshot.game, ...snapshot.sheet } : null;
  }

  /** Needs the server. */
  async deleteGame() {
    if (this.#copy) await deleteGame(this.#stored());
  }

  /** Starts the rematch, or goes to it. @param {{ first?: number, rules?: Partial<Rules> }} choices */
  rematch(choices = {}) {
    return this.#depart(async () => {
      const id = this.game?.rematch ?? (await startRematch(this.#stored(), choices));
      this.#goTo(id);
    });
  }

  /** Removes a rematch that was started by mistake, and goes to the game before it. */
  takeBackRematch() {
    return this.#depart(async () => {
      const before = read(this.#before ?? "");
      if (!before) throw new Refusal({ code: "not_found" });
      takeBackRematch(this.#stored(), before);
      this.#replaceWith(before.game.id);
    });
  }

  /** Shows the refusal, if there is one. @param {Promise<unknown>} action */
  attempt(action) {
    action.catch((error) => this.update({ fault: explain(error) }));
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

  /** The copy as it is stored just now, which another tab may have changed. */
  #stored() {
    const copy = this.#copy && read(this.#copy.name);
    if (!copy) throw new Refusal({ code: "not_found" });
    return copy;
  }

  /** A second tap joins the first. @param {() => Promise<void>} action */
  #depart(action) {
    this.#departure ??= Promise.resolve()
      .then(action)
      .catch((error) => {
        this.#departure = null;
        this.#reread();
        throw error;
      });
    return this.#departure;
  }

  /** @param {string} id the rematch's */
  #goTo(id) {
    passKeysOn(this.id, id);
    if (!this.leaving.aborted) location.hash = location.hash.replace(this.id, id);
  }

  /** Goes to another game, so that Back does not lead here. @param {string} id */
  #replaceWith(id) {
    if (id !== this.id && !this.leaving.aborted)
      location.replace(location.hash.replace(this.id, id));
  }

  /** Shows the copy as it is now stored. */
  #reread() {
    const held = this.#copy;
    const copy = read(held?.name ?? this.id);
    // What a departure does to this game would only flash by.
    if (this.#departure && (!copy || shown(copy).game.rematch)) return;
    this.#copy = copy;
    if (copy && (!this.game || copy.start)) this.#before = gameBefore(copy)?.name;
    if (copy && copy.game.id !== this.id) {
      history.replaceState(history.state, "", location.hash.replace(this.id, copy.game.id));
      this.id = copy.game.id;
    }
    if (!copy?.start && !this.#following) {
      this.#following = true;
      const received = (/** @type {Game} */ game) => receive(this.#copy?.name ?? this.id, game);
      follow(this.id, () => this.#poll(), received, this.leaving);
    }
    if (copy) return this.#show(copy);
    if (held) this.#leaveDeletedGame().catch(ignoreRefusal);
    this.update({ gone: this.gone || Boolean(held) });
  }

  /** @param {Copy} copy */
  #show(copy) {
    const previous = this.game;
    // A phone that can no longer score goes on watching.
    const { game, sheet } = (!copy.access?.score && copy.conflict?.theirs) || shown(copy);
    // A rename counts too, since it changes what an undo takes back.
    const moved =
      previous && (!samePlay(previous, game) || previous.undoable?.type !== game.undoable?.type);
    if (moved && !this.#entering) this.movedElsewhereAt = performance.now();
    if (previous?.version !== game.version) this.fault = ""; // it was about another version
    const keeps = keepsFor(game.rules) ?? [];
    this.update({ game, ...sheet, keeps, access: copy.access, gone: false });
    if (game.rematch && !previous?.rematch && this.#polled) this.#goTo(game.rematch);
  }

  /** Asks the server how things stand. Gives the version there, or 0 if it has no such game. */
  async #poll() {
    try {
      await (this.#copy ? check(this.#copy.name) : fetchCopy(this.id));
    } catch (error) {
      if (!isRefusal(error, "not_found")) throw error;
      await this.#leaveDeletedGame();
      this.update({ gone: true });
    }
    const conflict = this.#copy?.conflict;
    const theirs = conflict ? conflict.theirs : this.#copy;
    // Stopping a link changes no game, so no stream tells of it.
    const isGuest = this.access?.score && !this.access.manage;
    if (!this.access || (theirs && (!this.#polled || isGuest))) await this.checkAccess();
    this.#polled = true;
    if (this.toNewest && this.game?.rematch) await this.#goToNewest();
    this.#derived.retry();
    this.update({});
    return theirs?.game.version ?? 0;
  }

  async #goToNewest() {
    const newest = await newestAfter(this.id);
    // A finished game goes by its start, since a correction may have changed it much later.
    const playedAt = newest?.[newest.turn ? "updated_at" : "created_at"];
    if (newest && playedAt && !eveningIsOver(playedAt)) this.#replaceWith(newest.id);
    this.toNewest = false;
  }

  /** The server leads only to a later game. The way back is known to the phone that came it. */
  async #leaveDeletedGame() {
    const before = read(this.#before ?? "")?.game.id;
    const newest = (await newestAfter(this.id)) ?? (before && (await newestAfter(before)));
    if (newest) this.#replaceWith(newest.id);
  }
}
