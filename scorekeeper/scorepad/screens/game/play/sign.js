// The one sign for everything that did not count. It frames the screen, and says why and who is up.
//
// A quick scorer does not look up, and goes on to the next player's dice. So after a refusal the
// sign stops the pad until it is dismissed. Its button lies above the pad, where no habit reaches.
// A harmless tap, such as the second of a double tap, is only mentioned.

import { h } from "../../../ui/dom.js";
import { nameOf } from "../../../ui/names.js";
import { words } from "../../../words/words.js";

/** @import { Game } from "../../../api/types.js" */

const MENTIONED_FOR = 3000; // ms
const SHORT_BUZZ = 200;
const LONG_BUZZ = [300, 100, 300];

export class Sign {
  stopped = false;
  #why = "";
  /** What the button does in place of OK, if the pad has stopped for a question. @type {(() => void) | undefined} */
  #ask;
  /** Counts the taps that did not count, so that each one shakes the sign and has it read again. */
  #taps = 0;
  #timer = 0;
  #changed;
  #onStop;

  /** @param {() => void} changed @param {(why: string) => void} onStop */
  constructor(changed, onStop) {
    this.#changed = changed;
    this.#onStop = onStop;
  }

  /** @param {string} why @param {() => void} [ask] */
  stop(why, ask) {
    if (!this.stopped) {
      this.stopped = true;
      this.#why = why;
      this.#ask = ask;
      this.#onStop(why);
    }
    this.insist();
  }

  /** Answers a tap on the stopped pad. The first reason stays, since it is the one to act on. */
  insist() {
    this.#show(LONG_BUZZ);
  }

  /** @param {string} why */
  mention(why) {
    if (this.stopped) return this.insist();
    this.#why = why;
    this.#show(SHORT_BUZZ);
    this.#timer = setTimeout(() => this.stopped || this.dismiss(), MENTIONED_FOR);
  }

  dismiss() {
    this.stopped = false;
    this.#why = "";
    this.#changed();
  }

  /** @param {Game} game */
  draw(game) {
    if (!this.#why) return null;
    // Not Enter, which is a habit of whoever types scores.
    const dismissal = { "aria-keyshortcuts": "Escape", onclick: () => this.dismiss() };
    const button = this.#ask
      ? h("button.decide", { onclick: this.#ask }, words.decide)
      : h("button", dismissal, words.dismiss);
    const up = game.turn && h("strong", {}, words.isUp(nameOf(game, game.turn.player)));
    return h(
      "div.sign",
      { class: this.stopped && "stops", onclick: () => this.stopped || this.dismiss() },
      h("p", { role: "alert", "data-key": this.#taps }, this.#why, " ", up),
      this.stopped && button,
    );
  }

  /** @param {VibratePattern} buzz */
  #show(buzz) {
    clearTimeout(this.#timer);
    this.#taps++;
    navigator.vibrate?.(buzz);
    this.#changed();
  }
}
