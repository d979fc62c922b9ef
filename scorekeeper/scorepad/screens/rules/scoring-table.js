// What scores under a set of rules, as the server tells it, and the rules of play in sentences.

import { h } from "../../ui/dom.js";
import { dice } from "../../ui/pictures.js";
import { number, optionName, words } from "../../words/words.js";

/** @param {import("../../api/types.js").ScoringTable} table */
export function scoringCard({ rules, combinations }) {
  const rows = combinations.map(({ name, dice: faces, points, wins }) => {
    const long = faces.length > 3 || wins;
    // Beyond three alike, the row is an example whose points hold for that face only.
    const byFace = /_alike$/.test(name) && points !== Object(rules)[name];
    const label = byFace ? words.alike(faces.length, faces[0] ?? 0) : words.rowNames[name];
    return h(
      "li.row",
      { class: long && "long" },
      dice(faces),
      h("span.muted.grow", {}, long && (label ?? optionName(name))),
      h("b", {}, wins ? words.winsAtOnce : number(points)),
    );
  });
  return h(
    "div.card",
    { role: "group", "aria-label": words.scoring },
    h("ul.combinations", {}, rows),
    h(
      "ul.notes",
      {},
      notes(rules).map((note) => note && h("li", {}, note)),
    ),
  );
}

/** @param {import("../../api/types.js").Game["rules"]} rules */
function notes(rules) {
  const said = words.ruleNotes;
  return [
    said.extraAlike[rules.extra_alike],
    rules.rounds
      ? said.rounds(rules.rounds)
      : `${said.target(rules.target)} ${said.ending[rules.ending]}`,
    !rules.rounds && rules.exact_target && said.exactTarget,
    rules.opening_minimum > 0 && said.openingMinimum(rules.opening_minimum),
    rules.turn_minimum > 0 && said.turnMinimum(rules.turn_minimum),
    rules.hot_dice_must_roll && words.mustRoll,
    rules.farkle_penalty > 0 &&
      said.penalty(rules.farkle_penalty, rules.farkle_penalty_after, rules.penalty_stops_at_zero),
    rules.piggyback && said.piggyback,
    rules.require_dice && words.diceRequired,
    said.ties[rules.ties],
  ];
}
