// The loudspeaker, for a table that is looking at the dice.
//
// After each load of the page, a browser may refuse to speak until the page has spoken once in
// answer to a tap. On iOS that refusal comes with no event at all (SpeechSynthesis::speak in
// WebKit just returns). So the loudspeaker counts as on only once it is known to be allowed.

import { recall, remember } from "../../../api/storage.js";
import { h } from "../../../ui/dom.js";
import { iconButton } from "../../../ui/pictures.js";
import { language, words } from "../../../words/words.js";

const available = "speechSynthesis" in window;
const wanted = () => available && Boolean(recall("speech"));

/** This lasts as long as the page does, from one game to the next. */
let allowed = false;

export class Speech {
  #changed;

  /** @param {() => void} changed @param {AbortSignal} leaving */
  constructor(changed, leaving) {
    this.#changed = changed;
    /** Any tap or key will do, and it is enough to say nothing. @param {Event} event */
    const unlock = ({ target }) => {
      const ownButton = target instanceof Element && target.closest(".speech");
      if (wanted() && !allowed && !ownButton) this.#sayOnTap("");
    };
    for (const type of ["click", "keydown"])
      addEventListener(type, unlock, { capture: true, signal: leaving });
  }

  /** @param {string} text */
  say(text) {
    if (!wanted()) return;
    const utterance = Object.assign(new SpeechSynthesisUtterance(text), { lang: language });
    utterance.onstart = () => this.#allow(true);
    utterance.onerror = ({ error }) => error === "not-allowed" && this.#allow(false);
    speechSynthesis.speak(utterance);
  }

  /** @param {() => string} greeting what to say when it is switched on */
  button(greeting) {
    const on = wanted() && allowed;
    const onclick = () => {
      remember("speech", !on);
      if (on) speechSynthesis.cancel();
      else this.#sayOnTap(greeting());
      this.#changed();
    };
    const attributes = { class: "speech", "aria-pressed": String(on), onclick };
    return available && iconButton(on ? "sound" : "silent", words.speak, attributes);
  }

  /** For a watcher, who would otherwise have no reason to tap. @param {() => string} greeting */
  reminder(greeting) {
    const onclick = () => this.#sayOnTap(greeting());
    return wanted() && !allowed && h("button.speech.reminder", { onclick }, words.speakAgain);
  }

  /** @param {string} text */
  #sayOnTap(text) {
    this.#allow(true);
    this.say(text);
  }

  /** @param {boolean} yes */
  #allow(yes) {
    if (allowed === yes) return;
    allowed = yes;
    this.#changed();
  }
}
