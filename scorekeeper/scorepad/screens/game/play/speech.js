// Saying each finished turn aloud, for a table that is looking at the dice.

import { recall, remember } from "../../../api/storage.js";
import { turnsFinished } from "../../../forecast/forecast.js";
import { nameOf } from "../../../ui/names.js";
import { iconButton } from "../../../ui/pictures.js";
import { language, words } from "../../../words/words.js";
import { result } from "./news.js";

/**
 * @import { Game } from "../../../api/types.js"
 * @import { Session } from "../../../sync/session.js"
 */

export class Speech {
  /** The number of the last turn that has been said, or that was over before the game was opened. */
  #said = Infinity;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  /** @param {Game} game */
  button(game) {
    const on = Boolean(recall("speech"));
    const onclick = () => {
      this.#turn(!on);
      // An iPhone lets a page speak only once it has done so in answer to a tap.
      if (on) speechSynthesis.cancel();
      else this.#say(next(game));
    };
    const attributes = { "aria-pressed": String(on), onclick };
    return (
      "speechSynthesis" in window && iconButton(on ? "sound" : "silent", words.speak, attributes)
    );
  }

  /** @param {Game} game */
  follow(game) {
    const finished = turnsFinished(game);
    this.#said = Math.min(this.#said, finished);
    const fresh = this.session.turns.filter(({ number }) => number > this.#said);
    if (fresh.at(-1)?.number !== finished) return; // nothing new, or the sheet is on its way
    this.#said = finished;
    // After a long time away, the last round is enough.
    const turns = fresh
      .slice(-game.players.length)
      .map((turn) =>
        words.spoken(nameOf(game, turn.player), turn.outcome === "farkle", turn.change, turn.total),
      );
    if (recall("speech")) this.#say([...turns, next(game)].join(" "));
  }

  /** @param {string} text */
  #say(text) {
    const utterance = Object.assign(new SpeechSynthesisUtterance(text), { lang: language });
    // After a reload, a browser may want a tap before it speaks. The switch is that tap.
    utterance.onerror = ({ error }) => error === "not-allowed" && this.#turn(false);
    speechSynthesis.speak(utterance);
  }

  /** @param {boolean} on */
  #turn(on) {
    remember("speech", on);
    this.session.update({});
  }
}

/** @param {Game} game */
const next = (game) => (game.turn ? `${nameOf(game, game.turn.player)}.` : result(game));
