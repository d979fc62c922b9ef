// Dialogs. If what a dialog submits is refused, it stays open and keeps what was typed.

import { explain, words } from "../words/words.js";
import { draw, h } from "./dom.js";
import { letBackCloseDialog } from "./history.js";
import { iconButton } from "./pictures.js";

/**
 * @typedef {import("./dom.js").Child} Child
 * @typedef {HTMLDialogElement & { redraw: () => void }} Dialog
 */

const TO_READ = 1000; // ms before a question can be answered with yes

/**
 * Calls `wake` when the user has left the screen alone for long enough to read. Taps that keep
 * coming were meant for what was there before.
 * @param {() => void} wake
 */
export function afterPause(wake) {
  const awake = new AbortController();
  let timer = 0;
  function wait() {
    clearTimeout(timer);
    timer = setTimeout(() => {
      awake.abort();
      wake();
    }, TO_READ);
  }
  addEventListener("pointerdown", wait, { capture: true, signal: awake.signal });
  wait();
}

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

  /**
   * Clears the refusal once a field has a new value. A text field has one at "input", and any
   * other field only at "change".
   * @param {any} event
   */
  function clearFault({ type, target }) {
    if (!fault || (type === "input") !== (target.type === "text")) return;
    fault = "";
    dialog.redraw();
  }

  const dialog = openDialog(title, () =>
    h(
      "form.stack",
      { onsubmit, oninput: clearFault, onchange: clearFault, novalidate: true },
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
 * Asks before something that is hard to take back. The yes is off until the taps have paused, so
 * that no double tap reaches it.
 * @param {string} title
 * @param {Child} text
 * @param {() => unknown} submit
 * @param {string} [action] the label of the yes
 */
export function confirm(title, text, submit, action = title) {
  let mayAnswer = false;
  const dialog = openForm(
    title,
    ({ busy, fault }) => [
      h("p", {}, text),
      fault,
      h("button.grave", { type: "submit", disabled: busy || !mayAnswer }, action),
      h("button", { autofocus: true, onclick: () => dialog.close() }, words.cancel),
    ],
    submit,
  );
  afterPause(() => {
    mayAnswer = true;
    dialog.redraw();
  });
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
