// How the server read a spreadsheet: its columns, its first games, and what it objects to.

import { h } from "../../ui/dom.js";
import { number, onDay, when, words } from "../../words/words.js";

/** @typedef {import("../../api/types.js").Schemas} Schemas */

const text = words.oldResults;

/** A column's letters, as a spreadsheet has them. @param {number} at from 0 @returns {string} */
const lettersOf = (at) =>
  (at < 26 ? "" : lettersOf(Math.floor(at / 26) - 1)) + String.fromCharCode(65 + (at % 26));

/** From 0. @param {Schemas["FieldError"]} objection its pointer is /row/column */
export const columnOf = ({ pointer }) =>
  [...(pointer.split("/")[2] ?? "")].reduce((at, it) => at * 26 + it.charCodeAt(0) - 64, 0) - 1;

export function exampleSheet() {
  const row = (/** @type {string[]} */ cells) =>
    h(
      "tr",
      {},
      cells.map((cell) => h("td", {}, cell)),
    );
  return h("table.example", {}, text.example.map(row));
}

/**
 * @param {Schemas["FieldError"][]} objections
 * @param {Schemas["Column"][]} [columns] for doubts, which say how their column is read
 */
export function objectionList(objections, columns) {
  const items = objections.map((objection) => {
    const { pointer, code, detail, value } = objection;
    const [, row, letters] = pointer.split("/");
    const cause = text.doubts[code] ?? text.objections[code];
    if (!cause) return h("li", {}, detail);
    const role = columns?.[columnOf(objection)]?.role;
    return h(
      "li",
      {},
      row && h("strong", {}, text.cell(row, letters, value), " "),
      cause,
      role && [" ", text.readAs(text.roles[role] ?? role)],
    );
  });
  return h("ul.objections", { class: !columns && "fault", role: "alert" }, items);
}

/** @param {Schemas["Column"][]} columns @param {boolean} open @param {(at: number, role: string) => void} set */
export function columnRoles(columns, open, set) {
  const rows = columns.map(({ heading, role }, at) => {
    const onchange = (/** @type {any} */ event) => set(at, event.target.value);
    const options = Object.entries(text.roles).map(([value, label]) =>
      h("option", { value, selected: value === role }, label),
    );
    const name = heading || text.column(lettersOf(at));
    return h(
      "label.row",
      {},
      h("span.muted", {}, lettersOf(at)),
      h("bdi.grow", {}, heading),
      h("select", { onchange, "aria-label": name }, options),
    );
  });
  return h("details.columns", { open }, h("summary", {}, text.columns), rows);
}

/** @param {Schemas["OldResults"]} read */
export function reading({ added, skipped, games, records }) {
  const byWins = [...records].sort((one, other) => other.wins - one.wins);
  return h(
    "div.stack.reading",
    {},
    h(
      "p",
      { role: "status" },
      h("strong", {}, text.found(added)),
      skipped > 0 && [" ", text.skipped(skipped)],
    ),
    h(
      "section.card.records",
      {},
      byWins.map(({ name, wins, games }) => line(name, words.results.record(wins, games))),
    ),
    h("h3", {}, games.length < added + skipped ? text.firstGames(games.length) : text.theGames),
    games.map(gameRead),
  );
}

/** @param {Schemas["OldGame"]} game */
function gameRead({ name, day, began_at, players, winners }) {
  return h(
    "section.card.game-card",
    {},
    h("span.muted", {}, began_at ? when(new Date(began_at)) : onDay(day)),
    name && h("h3", {}, h("bdi", {}, name)),
    players.map((player) => line(player.name, number(player.total), winners.includes(player.name))),
  );
}

/** @param {string} name @param {string} figure */
const line = (name, figure, won = false) =>
  h(
    "span.row",
    { class: won && "won" },
    h("bdi.grow", {}, name),
    won && h("span.badge", {}, text.won),
    h("span.total", {}, figure),
  );
