// Questions on top of a screen. One that is refused stays open, with what was typed.

import { explain, words } from "../words/words.js";
import { draw, h } from "./dom.js";
import { letBackCloseDialog } from "./history.js";
import { iconButton } from "./pictures.js";

/**
 * @typedef {import("./dom.js").Child} Child
 * @typedef {HTMLDialogElement & { redraw: () => void }} Dialog
 */

export const TO_READ = 1000; // ms before a question can be answered with yes

/**
 * @param {string} title
 * @param {(Child | (() => Child))[]} content a function is called again by `redraw`
 * @returns {Dialog}
 */
export function openDialog(title, ...content) {
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() });
  dialog.redraw = () => {
    const close = iconButton("close", words.close, { onclick: () => dialog.close() });
    const parts = content.map((part) => (typeof part === "function" ? part() : part));
    draw(dialog, h("header", {}, h("h2", {}, title), close), parts);
  };
  dialog.redraw();
  document.body.append(dialog);
  dialog.showModal();
  letBackCloseDialog();
  return dialog;
}

/**
 * A dialog that closes when `submit` succeeds, and shows its refusal when it does not.
 * @param {string} title
 * @param {(state: { busy: boolean, fault: Child }) => Child} fields with a submit button
 * @param {() => unknown} submit
 */
export function openForm(title, fields, submit) {
  let busy = false;
  let fault = "";

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (busy) return;
    [busy, fault] = [true, ""];
    dialog.redraw();
    try {
      await submit();
      dialog.close();
    } catch (error) {
      [busy, fault] = [false, explain(error)];
      dialog.redraw();
    }
  }

  /** A field has been mended. Others than text fields take their value only on "change". @param {any} event */
  function mended({ type, target }) {
    if (!fault || (type === "input") !== (target.type === "text")) return;
    fault = "";
    dialog.redraw();
  }

  const dialog = openDialog(title, () =>
    h(
      "form.stack",
      { onsubmit, oninput: mended, onchange: mended, novalidate: true },
      fields({ busy, fault: h("p.fault", { role: "alert" }, fault) }),
    ),
  );
  return dialog;
}

/** A form that may be long, with its button in view. @param {string} title @param {() => Child} fields @param {() => unknown} submit */
export const openChange = (title, fields, submit, action = words.save) =>
  openForm(
    title,
    ({ busy, fault }) => [
      fields(),
      h("div.sticky", {}, fault, h("button.main", { type: "submit", disabled: busy }, action)),
    ],
    submit,
  );

/**
 * Asks before something that costs. The answer wakes too late for any double tap.
 * @param {string} title
 * @param {Child} text
 * @param {() => unknown} submit
 * @param {string} [action] the label of the yes
 */
export function confirm(title, text, submit, action = title) {
  let awake = false;
  const dialog = openForm(
    title,
    ({ busy, fault }) => [
      h("p", {}, text),
      fault,
      h("button.grave", { type: "submit", disabled: busy || !awake }, action),
      h("button", { autofocus: true, onclick: () => dialog.close() }, words.cancel),
    ],
    submit,
  );
  setTimeout(() => {
    awake = true;
    dialog.redraw();
  }, TO_READ);
  return dialog;
}

/**
 * @param {string} title
 * @param {string} label
 * @param {string} value
 * @param {(text: string) => unknown} submit
 * @param {object} [hints] more attributes of the field
 */
export function askText(title, label, value, submit, hints) {
  const oninput = (/** @type {any} */ event) => {
    value = event.target.value;
  };
  const dialog = openForm(
    title,
    ({ busy, fault }) => [
      h(
        "label.stack",
        {},
        label,
        h("input", { value, oninput, autofocus: true, autocomplete: "off", ...hints }),
      ),
      fault,
      h("button.main", { type: "submit", disabled: busy }, words.save),
    ],
    () => submit(value.trim()),
  );
  dialog.querySelector("input")?.select();
  return dialog;
}
