// Form fields that show a value and report its changes.

import { h } from "./dom.js";

/** @typedef {Record<string, unknown>} Attributes */

/**
 * Enter goes on to the next field, or puts the keyboard away. It never sends a half-filled form.
 * @param {KeyboardEvent & { target: HTMLInputElement }} event
 */
function onkeydown(event) {
  if (event.key !== "Enter") return;
  event.preventDefault();
  const fields = [...(event.target.closest("section, form")?.querySelectorAll("input") ?? [])];
  const next = fields[fields.indexOf(event.target) + 1];
  if (next?.type === "text") next.focus();
  else event.target.blur();
}

/** @param {string} value @param {(value: string) => void} set @param {Attributes} [more] */
export function textField(value, set, more) {
  const oninput = (/** @type {any} */ event) => set(event.target.value);
  return h("input", { value, oninput, onkeydown, autocomplete: "off", dir: "auto", ...more });
}

/** @param {string} text */
export const digitsOf = (text) => Number(text.replace(/\D/g, "").slice(0, 7));

/**
 * A 0 shows as an empty field. A tap selects any other value, so that typing replaces it.
 * @param {number} value
 * @param {(value: number) => void} set
 * @param {Attributes} [more]
 */
export function numberField(value, set, more) {
  const select = (/** @type {any} */ event) => event.target.select();
  const read = (/** @type {string} */ text) => set(digitsOf(text));
  const hints = { class: "number", inputmode: "numeric", dir: "ltr", placeholder: 0 };
  return textField(String(value || ""), read, {
    ...hints,
    onfocus: select,
    onclick: select,
    ...more,
  });
}

/** @param {boolean} checked @param {(checked: boolean) => void} set */
export function checkbox(checked, set) {
  const onchange = (/** @type {any} */ event) => set(event.target.checked);
  return h("input", { type: "checkbox", checked, onchange });
}

/**
 * A few choices as radio buttons, all in view.
 * @template T
 * @param {string} label
 * @param {[value: T, label: import("./dom.js").Child][]} options
 * @param {T} chosen
 * @param {(value: T) => void} set
 */
export function choices(label, options, chosen, set) {
  const radios = options.map(([value, text]) => {
    const onchange = () => set(value);
    const radio = h("input", { type: "radio", name: label, checked: value === chosen, onchange });
    return h("label", {}, radio, text);
  });
  return h("div.choices", { role: "radiogroup", "aria-label": label }, radios);
}
