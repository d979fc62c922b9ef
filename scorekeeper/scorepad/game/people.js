// The table: its players, its rules, and ending or deleting the game.

import { isRefusal } from "../client/http.js";
import { askText, confirm, openDialog } from "../parts/dialogs.js";
import { h } from "../parts/dom.js";
import { icon } from "../parts/pictures.js";
import { scoringTable } from "../parts/scoring-table.js";
import { words } from "../words/words.js";
import { colourOf } from "./standings.js";

/** @typedef {import("./session.js").Session} Session */

/**
 * @param {Session} session
 * @param {import("../client/types.js").Game} game
 * @param {boolean} scoring
 */
export function people(session, game, scoring) {
  const may = (/** @type {string} */ move) => scoring && game.allowed.includes(move);
  const rows = game.players.map(({ id, name, active }) => {
    const route = `PATCH /players/${id}`;
    const rename = () =>
      askText(words.rename(name), words.name, name, (typed) =>
        session.write(route, { name: typed }),
      );
    const label = active ? words.sitOut : words.comeBack;
    const onclick = () => session.send(route, { active: !active });
    return h(
      "li.row",
      { class: !active && "out" },
      h(
        "button.person",
        { "aria-label": words.rename(name), disabled: !scoring, onclick: rename },
        h("bdi.grow.dot", { class: colourOf(id) }, name),
        scoring && icon("pencil"),
      ),
      scoring &&
        game.turn &&
        h("button.seat", { "aria-label": `${label}: ${name}`, onclick }, label),
    );
  });
  const join = () =>
    askText(words.addPlayer, words.name, "", (name) => session.write("POST /players", { name }));
  const finish = () => confirm(words.finish, words.finishHelp, () => session.write("POST /finish"));
  const remove = () => confirm(words.delete, words.deleteHelp, () => deleteGame(session));
  const showRules = async () => openDialog(words.scoring, await scoringTable(game.rules));
  return [
    h("h2", {}, words.players),
    h("ul.stack", {}, rows),
    may("join") && h("button", { onclick: join }, words.addPlayer),
    h("hr"),
    h("button", { onclick: showRules }, words.scoring),
    may("finish") && h("button", { onclick: finish }, words.finish),
    scoring && session.access?.manage && h("button.danger", { onclick: remove }, words.delete),
  ];
}

/** @param {Session} session */
async function deleteGame(session) {
  try {
    await session.write("DELETE");
  } catch (error) {
    if (!isRefusal(error, "not_found")) throw error; // a retry finds it gone
  }
  location.hash = "#/games";
}
