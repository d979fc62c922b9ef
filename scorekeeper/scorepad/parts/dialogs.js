// Questions on top of a screen. One that is refused stays open, with what was typed.

import { explain, number, words } from "../words/words.js";
import { h } from "./dom.js";
import { icon, iconButton } from "./pictures.js";

/**
 * @param {string} title
 * @param {import("./dom.js").Child[]} content
 * @returns {HTMLDialogElement}
 */
export function openDialog(title, ...content) {
  const close = iconButton("close", words.close, { onclick: () => dialog.close() });
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    h("header", {}, h("h2", {}, title), close),
    content,
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * @param {string} title
 * @param {import("./dom.js").Child} fields
 * @param {string} action
 * @param {() => Promise<unknown>} submit
 */
function openForm(title, fields, action, submit) {
  const fault = h("p.fault", { role: "alert" });
  const button = h("button.main", { type: "submit" }, action);

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    button.disabled = true;
    try {
      await submit();
      dialog.close();
    } catch (error) {
      fault.textContent = explain(error);
      button.disabled = false;
    }
  }

  const dialog = openDialog(title, h("form.stack", { onsubmit }, fields, fault, button));
  return dialog;
}

/** @param {string} title @param {string} text @param {() => Promise<unknown>} submit */
export function confirm(title, text, submit) {
  openForm(title, h("p", {}, text), title, submit);
}

/**
 * @param {string} title
 * @param {string} label
 * @param {string} value
 * @param {(text: string) => Promise<unknown>} submit
 */
export function askText(title, label, value, submit) {
  const input = h("input", { value, required: true, autofocus: true, autocomplete: "off" });
  openForm(title, h("label.stack", {}, label, input), words.save, () => submit(input.value.trim()));
  input.select();
}

/**
 * @param {string} title
 * @param {string} hint
 * @param {(points: number) => Promise<unknown>} submit
 */
export function askPoints(title, hint, submit) {
  let typed = "";
  const shown = h("output.typed", { "aria-label": words.points }, "–");

  /** @param {string} digits */
  function set(digits) {
    typed = digits && String(Number(digits.slice(0, 7)));
    shown.textContent = typed ? number(Number(typed)) : "–";
    save.disabled = !typed;
  }

  const erase = () => set(typed.slice(0, -1));
  const keys = [..."123456789", "00", "0"].map((digits) =>
    h("button", { onclick: () => set(typed + digits) }, digits),
  );
  const keypad = h(
    "div.keypad",
    {},
    keys,
    h("button", { "aria-label": words.erase, onclick: erase }, icon("erase")),
  );
  const fields = [h("p.muted", {}, hint), shown, keypad];
  const dialog = openForm(title, fields, words.save, () => submit(Number(typed)));
  const save = /** @type {HTMLButtonElement} */ (dialog.querySelector("[type=submit]"));
  set("");
  dialog.onkeydown = (event) => {
    if (event.key === "Backspace") erase();
    else if (/^\d$/.test(event.key)) set(typed + event.key);
    else return;
    (typed ? save : keys[0]).focus(); // so that Enter saves
  };
}
