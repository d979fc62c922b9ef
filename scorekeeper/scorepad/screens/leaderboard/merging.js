// Reading two spellings on the leaderboard as one person.

import { allOf, ask, isRefusal, Refusal } from "../../api/http.js";
import { openForm } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { Loading } from "../../ui/loading.js";
import { words } from "../../words/words.js";

/** @typedef {import("../../api/types.js").Schemas["Rename"]} Rename */

/** @param {string} owner @param {() => void} changed */
export function mergeNames(owner, changed) {
  const chosen = { from: "", to: "" };
  /** @type {Rename | null} */
  let takenBack = null;

  const club = new Loading(
    async () => {
      if (takenBack) await takeBack(owner, takenBack).then(changed);
      takenBack = null;
      const players = await allOf("club/players?limit=200", owner);
      /** @type {Rename[]} */
      const renames = await allOf("club/renames?limit=200", owner);
      return { names: players.map(({ name }) => name).sort(new Intl.Collator().compare), renames };
    },
    () => dialog.redraw(),
  );

  /** @param {"from" | "to"} end @param {string[]} names */
  function menu(end, names) {
    const onchange = (/** @type {any} */ event) => {
      chosen[end] = event.target.value;
      dialog.redraw();
    };
    const options = ["", ...names].map((value) =>
      h("option", { value, selected: value === chosen[end] }, value),
    );
    const label = words.results.mergeLabels[end];
    return h("label.stack", {}, label, h("select", { onchange, "aria-label": label }, options));
  }

  /** @param {Rename} rename */
  function merged(rename) {
    const onclick = () => {
      takenBack = rename;
      club.refresh();
    };
    const text = words.results.merged(rename.from, rename.to);
    const button = h("button", { onclick }, words.results.takeBack);
    return h("div.row", { "data-key": rename.id }, h("p.grow", {}, text), button);
  }

  const dialog = openForm(
    words.results.merge,
    ({ busy, fault }) => {
      const disabled = busy || !chosen.from || !chosen.to || chosen.from === chosen.to;
      return club.show(({ names, renames }) => [
        h("p.muted", {}, words.results.mergeHelp),
        menu("from", names),
        menu("to", names),
        fault,
        h("button.main", { type: "submit", disabled }, words.results.mergeThem),
        renames.map(merged),
      ]);
    },
    () => merge(owner, chosen).then(changed),
  );
}

/** @param {string} key @param {{ from: string, to: string }} body */
async function merge(key, body) {
  try {
    await ask({ method: "POST", path: "club/renames", body, key });
  } catch (error) {
    throw isRefusal(error, "name_taken") ? new Refusal({ code: "one_table", ...body }) : error;
  }
}

/** @param {string} key @param {Rename} rename */
async function takeBack(key, { id }) {
  try {
    await ask({ method: "DELETE", path: `club/renames/${id}`, key });
  } catch (error) {
    if (!isRefusal(error, "not_found")) throw error; // taken back already
  }
}
