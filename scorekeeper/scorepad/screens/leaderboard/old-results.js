// Bringing in a spreadsheet: the server says what it read, and only then is it stored.

import { ensureClub } from "../../api/club.js";
import { ask, isRefusal, Refusal } from "../../api/http.js";
import { openForm } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { choices } from "../../ui/fields.js";
import { Loading } from "../../ui/loading.js";
import { words } from "../../words/words.js";
import { askForClub } from "../club/joining.js";

/**
 * @typedef {import("../../api/types.js").Schemas} Schemas
 * @typedef {{ read?: Schemas["OldResults"], faults: Schemas["FieldError"][] }} Preview
 */

const text = words.oldResults;
const TOO_LONG = { pointer: "", code: "too_long", detail: "" };

/** @param {(added: number) => void} done */
export function bringInOldResults(done) {
  /** @type {File | null} */
  let file = null;
  let dates = "";
  let unclearDate = "";

  /** @param {boolean} dryRun @returns {Promise<Schemas["OldResults"]>} */
  async function send(dryRun) {
    const query = new URLSearchParams({ dry_run: String(dryRun), ...(dates && { dates }) });
    const key = await ensureClub();
    return ask({ method: "POST", path: `club/results?${query}`, ...(file && { body: file }), key });
  }

  /** @returns {Promise<Preview>} */
  async function tryOut() {
    try {
      return { ...(file && { read: await send(true) }), faults: [] };
    } catch (error) {
      if (isRefusal(error, "too_large")) return { faults: [TOO_LONG] };
      if (isRefusal(error, "unauthorized")) askForClub(() => preview.restart());
      if (!(error instanceof Refusal && error.problem.errors)) throw error;
      /** @type {Preview["faults"]} */
      const faults = error.problem.errors;
      const unclear = faults.find(({ code }) => code === "ambiguous_dates");
      unclearDate = unclear?.value ?? unclearDate;
      return { faults: faults.filter((fault) => fault !== unclear) };
    }
  }

  const preview = new Loading(tryOut, () => dialog.redraw());

  /** @param {any} event */
  async function onchange({ target }) {
    const [chosen] = target.files;
    if (!chosen) return;
    // A copy, so that what is stored is what was shown, and a mended file can be chosen again.
    file = new File([await chosen.arrayBuffer()], chosen.name);
    target.value = dates = unclearDate = "";
    preview.restart();
  }

  /** @param {string} order */
  function chooseOrder(order) {
    dates = order;
    preview.restart();
  }

  const dialog = openForm(
    text.title,
    ({ busy, fault }) => [
      h("p.muted", { dir: "auto" }, file?.name ?? text.help),
      !file && exampleSheet(),
      h(
        "label.button.file",
        {},
        file ? text.chooseAnother : text.choose,
        h("input", { type: "file", disabled: busy, onchange }),
      ),
      unclearDate !== "" &&
        h(
          "div.stack",
          {},
          h("p", {}, text.whichOrder(unclearDate)),
          choices(text.order, Object.entries(text.orders), dates, chooseOrder),
        ),
      preview.show(({ read, faults }) => [
        faults.length > 0 && h("ul.fault.faults", { role: "alert" }, faults.map(faultItem)),
        read && summary(read),
        read &&
          read.added > 0 &&
          h(
            "button.main",
            { type: "submit", disabled: busy },
            busy ? text.adding : text.add(read.added),
          ),
      ]),
      fault,
    ],
    async () => done((await send(false)).added),
  );
}

function exampleSheet() {
  const row = (/** @type {string[]} */ cells) =>
    h(
      "tr",
      {},
      cells.map((cell) => h("td", {}, cell)),
    );
  return h("table.example", {}, text.example.map(row));
}

/** @param {Schemas["OldResults"]} read */
const summary = ({ added, skipped, players }) =>
  h(
    "div.stack",
    { role: "status" },
    h("p", {}, h("strong", {}, text.found(added)), skipped > 0 && [" ", text.skipped(skipped)]),
    h(
      "p",
      {},
      text.players,
      " ",
      players.map((name, at) => [at > 0 && ", ", h("span", { dir: "auto" }, name)]),
    ),
  );

/** @param {Schemas["FieldError"]} fault its pointer is /row/column, as far as they are known */
function faultItem({ pointer, code, detail, value }) {
  const [, row, column] = pointer.split("/");
  const cause = text.faults[code];
  if (!cause) return h("li", {}, detail);
  return h("li", {}, row && h("strong", {}, text.cell(row, column, value), " "), cause);
}
