// Dice and icons.

import { h } from "./dom.js";

// The pips of each face, as places in a grid of nine.
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

const ICONS = {
  home: "M4 11l8-7 8 7v9h-5v-6H9v6H4z",
  share: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2h-2zM18 18h2v2h-2zM20 14v.1M14 20v.1",
  undo: "M8 5L4 9l4 4M4 9h10a5.5 5.5 0 010 11h-3",
  redo: "M16 5l4 4-4 4M20 9H10a5.5 5.5 0 000 11h3",
  up: "M6 15l6-6 6 6",
  down: "M6 9l6 6 6-6",
  erase: "M9 5h12v14H9l-6-7zM12 9l6 6M18 9l-6 6",
  pencil: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  sound: "M3 9h4l5-4v14l-5-4H3zM15.5 9a4 4 0 010 6M18 6a8 8 0 010 12",
  silent: "M3 9h4l5-4v14l-5-4H3zM16 9.5l5 5M21 9.5l-5 5",
  close: "M6 6l12 12M18 6L6 18",
};

/** @param {number} face */
export function die(face) {
  const pips = [...(PIPS[face] ?? "")].map(Number);
  return h(
    "svg.die",
    { viewBox: "0 0 60 60", "aria-hidden": "true" },
    h("rect", { x: 1.5, y: 1.5, width: 57, height: 57, rx: 12 }),
    pips.map((at) =>
      h("circle", { cx: 16 + (at % 3) * 14, cy: 16 + Math.floor(at / 3) * 14, r: 5.4 }),
    ),
  );
}

/** @param {number[]} faces */
export const dice = (faces) =>
  h("span.dice", { role: "img", "aria-label": faces.join(" ") }, faces.map(die));

/** @param {keyof typeof ICONS} name */
export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, h("path", { d: ICONS[name] }));

/** @param {keyof typeof ICONS} name @param {string} label @param {Record<string, unknown>} more */
export const iconButton = (name, label, more) =>
  h("button.plain", { "aria-label": label, ...more }, icon(name));
