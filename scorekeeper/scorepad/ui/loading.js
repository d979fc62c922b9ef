// An answer that a screen or a dialog is waiting for. It draws the answer, or else the refusal with
// a button to try again.

import { explain, words } from "../words/words.js";
import { h } from "./dom.js";

/** @template Value */
export class Loading {
  /** The latest answer. @type {Value | undefined} */
  value;
  #fault = "";
  #asked = 0;

  /** @param {() => Promise<Value>} load @param {() => void} changed */
  constructor(load, changed) {
    this.load = load;
    this.changed = changed;
    this.refresh();
  }

  /** Asks again, and shows the old answer meanwhile. */
  async refresh() {
    const mine = ++this.#asked;
    try {
      const value = await this.load();
      if (mine === this.#asked) [this.value, this.#fault] = [value, ""];
    } catch (error) {
      if (mine === this.#asked) this.#fault = explain(error);
    }
    this.changed();
  }

  /** Asks again, and hides the old answer, which was to another question. */
  restart() {
    [this.value, this.#fault] = [undefined, ""];
    this.changed();
    this.refresh();
  }

  /** @param {(value: Value) => import("./dom.js").Child} draw */
  show(draw) {
    return [
      this.value !== undefined && draw(this.value),
      this.#fault && [
        h("p.fault", { role: "alert" }, this.#fault),
        h("button", { onclick: () => this.refresh() }, words.club.tryAgain),
      ],
    ];
  }
}
