// A field for each house rule. Their types, bounds and groups come from the API's spec.

import { h } from "../../ui/dom.js";
import { checkbox, choices, digitsOf, numberField, textField } from "../../ui/fields.js";
import { iconButton } from "../../ui/pictures.js";
import { optionName, optionValue, words } from "../../words/words.js";

/**
 * @typedef {import("./own.js").Chosen} Chosen
 * @typedef {{ dice: string | number[], points?: number, wins?: boolean }} Row
 */

/**
 * @param {Record<string, any>} options
 * @param {Chosen} values
 * @param {(option: string, value: unknown) => void} change
 */
export function optionFields(options, values, change) {
  return Object.entries(words.optionGroups).map(([group, heading]) => [
    h("h3", {}, heading),
    Object.keys(options)
      .filter((name) => name !== "preset" && options[name]["x-group"] === group)
      .map((name) => field(name, options[name], values[name], (value) => change(name, value))),
  ]);
}

/** @param {string} option @param {any} schema @param {any} value @param {(value: any) => void} set */
function field(option, schema, value, set) {
  const name = optionName(option);
  if (option === "combinations") return ownRows(value, set);
  if (typeof value === "boolean")
    return h("label.row", {}, h("span.grow", {}, name), checkbox(value, set));
  if (typeof value === "string") {
    /** @type {string[]} */
    const known = schema.enum ?? schema.examples;
    const offered = known.map(
      (choice) => /** @type {[string, string]} */ ([choice, optionValue(choice)]),
    );
    return h("div.option", {}, name, choices(name, offered, value, set));
  }
  const { minimum, maximum, multipleOf = 1 } = schema;
  const wrong = value < minimum || value > maximum || value % multipleOf > 0;
  const hints = {
    "aria-label": name,
    "aria-invalid": String(wrong),
    placeholder: minimum ? "" : words.off,
  };
  return h(
    "label.row",
    {},
    h(
      "span.grow",
      {},
      name,
      wrong && h("small.fault", {}, words.bounds(minimum, maximum, multipleOf)),
    ),
    numberField(value, set, hints),
  );
}

/** @param {Row[]} rows @param {(rows: Row[]) => void} set */
function ownRows(rows, set) {
  const lines = rows.map((row, index) => {
    const put = (/** @type {Row} */ next) =>
      set(rows.map((other) => (other === row ? next : other)));
    const dice = [row.dice].flat().join("");
    const setDice = (/** @type {string} */ text) =>
      put({ ...row, dice: text.replace(/[^1-6]/g, "").slice(0, 6) });
    // 0 takes the dice out of the table, so an empty field must not mean 0.
    const setPoints = (/** @type {string} */ text) =>
      put(/\d/.test(text) ? { dice, points: digitsOf(text) } : { dice });
    const onclick = () => set(rows.filter((other) => other !== row));
    return h(
      "div.own-row",
      {},
      textField(dice, setDice, {
        "aria-label": words.rowDice(index + 1),
        inputmode: "numeric",
        placeholder: "111111",
      }),
      textField(String(row.points ?? ""), setPoints, {
        "aria-label": words.rowPoints(index + 1),
        class: "number",
        inputmode: "numeric",
        disabled: Boolean(row.wins),
      }),
      iconButton("close", words.removeRow(index + 1), { onclick }),
      h(
        "label.row",
        {},
        checkbox(Boolean(row.wins), (wins) => put(wins ? { dice, wins } : { dice })),
        words.rowWins,
      ),
      dice && !isWhole(row) && h("small.muted", {}, words.rowLacksPoints),
    );
  });
  return h(
    "div.stack",
    {},
    h("h3", {}, optionName("combinations")),
    h("p.muted", {}, words.rowsHelp),
    lines,
    h("button", { onclick: () => set([...rows, { dice: "" }]) }, words.addRow),
  );
}

/** @param {Row} row */
const isWhole = ({ dice, points, wins }) => dice.length > 0 && (wins || points !== undefined);

/** @param {Chosen} rules @returns {Chosen} */
export const withoutBlankRows = (rules) =>
  rules.combinations
    ? {
        ...rules,
        combinations: rules.combinations.filter(isWhole),
      }
    : rules;
