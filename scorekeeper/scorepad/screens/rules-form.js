// Choosing a preset and overriding it. The options and their bounds come from the API's spec.

import { allOf, untilAnswered } from "../client/http.js";
import { h } from "../parts/dom.js";
import { scoringTable } from "../parts/scoring-table.js";
import { explain, optionName, optionValue, words } from "../words/words.js";

/** @typedef {import("../client/types.js").Rules} Rules */

/** @param {Rules} initial */
export function rulesForm(initial) {
  let chosen = initial;
  const presets = allOf("presets");
  const choices = h("div.choices", { role: "radiogroup", "aria-label": words.rules });
  const table = h("div");
  const fields = h("div.options");
  const folded = h(
    "details.card",
    { ontoggle: showFields },
    h("summary", {}, words.houseRules),
    fields,
  );
  /** @type {Promise<any> | undefined} */
  let spec;

  /** @param {Rules} rules */
  async function choose(rules) {
    chosen = rules;
    const shown = await scoringTable(rules).catch((error) => h("p.fault", {}, explain(error)));
    if (chosen === rules) table.replaceChildren(shown);
  }

  async function showFields() {
    if (!folded.open) return;
    spec ??= untilAnswered({ path: "openapi.json" });
    const { preset: _, ...options } = (await spec).components.schemas.HouseRules.properties;
    const preset = (await presets).find(({ name }) => name === chosen.preset);
    const values = { ...preset?.rules, ...chosen };
    const rows = Object.entries(options).map(([option, schema]) => {
      const input = field(schema, values[option], (value) =>
        choose({ ...chosen, [option]: value }),
      );
      return h("label.row", {}, h("span.grow", {}, optionName(option)), input);
    });
    fields.replaceChildren(h("p.muted", {}, words.zeroIsOff), ...rows);
  }

  presets.then((all) => {
    for (const { name } of all) {
      const onchange = () => Promise.all([choose({ preset: name }), showFields()]);
      const radio = h("input", {
        type: "radio",
        name: "preset",
        checked: name === chosen.preset,
        onchange,
      });
      choices.append(h("label", {}, radio, optionValue(name)));
    }
  });
  choose(initial);
  return {
    element: h("section.stack", {}, h("h2", {}, words.rules), choices, table, folded),
    read: () => chosen,
  };
}

/** @param {any} schema @param {unknown} value @param {(value: Rules[string]) => void} set */
function field(schema, value, set) {
  if (schema.type === "boolean") {
    const box = h("input", { type: "checkbox", checked: value, onchange: () => set(box.checked) });
    return box;
  }
  if (schema.enum) {
    const options = schema.enum.map((/** @type {string} */ choice) =>
      h("option", { value: choice, selected: choice === value }, optionValue(choice)),
    );
    const select = h("select", { onchange: () => set(select.value) }, options);
    return select;
  }
  const bounds = { min: schema.minimum, max: schema.maximum, step: schema.multipleOf };
  const onchange = () => set(Number(input.value));
  const input = h("input", { type: "number", inputmode: "numeric", value, onchange, ...bounds });
  return input;
}
