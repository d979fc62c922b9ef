// Typing a score in a dialog.

import { isRefusal } from "../api/http.js";
import { number, words } from "../words/words.js";
import { openForm } from "./dialogs.js";
import { h } from "./dom.js";
import { icon } from "./pictures.js";

const MOST_DIGITS = 7;
const KEY_ATTRIBUTES = { "data-pad": true, "data-repeats": true };

/** @param {string} typed @param {string} digits */
export const withDigits = (typed, digits) => String(Number((typed + digits).slice(0, MOST_DIGITS)));

/**
 * @param {string} title
 * @param {string} hint
 * @param {(points: number) => Promise<unknown>} submit
 * @param {() => import("./dom.js").Child} [more] other things to do, shown under the keys
 */
export function askPoints(title, hint, submit, more) {
  let typed = "";
  /** After a refusal, the next digit replaces the score. @type {unknown} */
  let refusal = null;

  /** @param {string} digits */
  function set(digits) {
    typed = digits;
    refusal = null;
    dialog.redraw();
  }

  const add = (/** @type {string} */ digits) => set(withDigits(refusal ? "" : typed, digits));
  // A score that the server did not answer may have been saved, so it is not struck out.
  const isStruckOut = () => refusal && !isRefusal(refusal, "unanswered");
  const erase = () => set(typed.slice(0, -1));

  async function save() {
    try {
      await submit(Number(typed));
    } catch (error) {
      refusal = error;
      throw error;
    }
  }

  const dialog = openForm(
    title,
    ({ busy, fault }) => [
      h(
        "output.typed",
        { class: isStruckOut() && "refused", "aria-label": words.points },
        typed ? number(Number(typed)) : "–",
      ),
      h(
        "div.digits",
        {},
        [..."123456789", "00", "0"].map((digits) =>
          h("button", { ...KEY_ATTRIBUTES, onclick: () => add(digits) }, digits),
        ),
        h(
          "button",
          { ...KEY_ATTRIBUTES, "aria-label": words.erase, onclick: erase },
          icon("erase"),
        ),
      ),
      h("div.help", {}, Boolean(refusal) && fault, h("p.muted", {}, hint)),
      h("button.main", { type: "submit", disabled: busy || !typed }, words.save),
      more?.(),
    ],
    save,
  );
  dialog.classList.add("keypad");
  dialog.onkeydown = (event) => {
    if (event.key === "Backspace") erase();
    else if (/^\d$/.test(event.key)) add(event.key);
    else return;
    // So that Enter saves.
    /** @type {HTMLElement} */ (dialog.querySelector(typed ? ".main" : ".digits button")).focus();
  };
  return dialog;
}
