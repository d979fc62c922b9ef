// What scores under a set of rules, as the server tells it.

import { untilAnswered } from "../client/http.js";
import { number, optionName, optionValue, words } from "../words/words.js";
import { h } from "./dom.js";
import { dice } from "./pictures.js";

/** @typedef {import("../client/types.js").Rules} Rules */

// Shown under the table when they are in play.
const NOTES = [
  ...["target", "opening_minimum", "turn_minimum", "farkle_penalty"],
  ...["hot_dice_must_roll", "exact_target", "require_dice", "ending"],
];

/** @param {Rules} chosen a preset and overrides */
export async function scoringTable(chosen) {
  /** @type {{ rules: Rules, combinations: import("../client/types.js").Combination[] }} */
  const { rules, combinations } = await untilAnswered({
    method: "POST",
    path: "scoring-tables",
    body: { rules: chosen },
  });
  const rows = combinations.map(({ name, dice: faces, points }) =>
    h(
      "li.row",
      { class: faces.length > 3 && "long" },
      dice(faces),
      h("span.muted.grow", {}, faces.length > 3 && optionName(name)),
      h("b", {}, number(points)),
    ),
  );
  const notes = NOTES.filter((option) => rules[option]).map((option) =>
    h("li.row", {}, h("span.grow", {}, optionName(option)), h("b", {}, optionValue(rules[option]))),
  );
  return h(
    "div.card.scoring",
    { role: "group", "aria-label": words.scoring },
    h("ul.combinations", {}, rows),
    h("ul.notes", {}, notes),
  );
}
