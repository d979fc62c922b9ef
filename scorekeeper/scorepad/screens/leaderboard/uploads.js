// The spreadsheets that a club has brought in, and taking one back.

import { allOf, ask, isRefusal } from "../../api/http.js";
import { confirm, openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { Loading } from "../../ui/loading.js";
import { onDay, when, words } from "../../words/words.js";

/** @typedef {import("../../api/types.js").Schemas["Upload"]} Upload */

const text = words.uploads;

/** @param {string} owner @returns {Promise<boolean>} */
export const hasUploads = async (owner) =>
  (await ask({ path: "club/uploads?limit=1", key: owner })).items.length > 0;

/** @param {string} owner @param {() => void} takenBack */
export function showUploads(owner, takenBack) {
  const uploads = new Loading(
    () => allOf("club/uploads?limit=200", owner),
    () => dialog.redraw(),
  );

  function done() {
    dialog.close();
    takenBack();
  }

  /** @param {Upload} upload */
  function card({ id, file_name, created_at, games, first_day, last_day }) {
    const onclick = () => takeBack(owner, id, games, done);
    return h(
      "section.card.stack.upload",
      { "data-key": id },
      h("h3", { dir: "auto" }, file_name ?? (created_at ? text.unnamed : text.earlier)),
      h("p", {}, text.holds(games, onDay(first_day), onDay(last_day))),
      created_at && h("p.muted", {}, text.broughtIn(when(new Date(created_at)))),
      h("button.danger", { onclick }, words.results.takeBack),
    );
  }

  const dialog = openDialog(text.title, () =>
    h(
      "div.stack",
      {},
      uploads.show((all) => (all.length ? all.map(card) : h("p.empty", {}, text.none))),
    ),
  );
}

/** Asks first. @param {string} owner @param {string} id @param {number} games @param {() => void} done */
export function takeBack(owner, id, games, done) {
  async function remove() {
    try {
      await ask({ method: "DELETE", path: `club/uploads/${id}`, key: owner, patient: true });
    } catch (error) {
      if (!isRefusal(error, "not_found")) throw error; // a repeat finds it gone
    }
    done();
  }
  confirm(text.takeBack, text.warning(games), remove, text.remove(games));
}
