// Bringing in a spreadsheet: the server says what it read, the user answers its questions or
// corrects it, and only then is it stored.

import { ensureClub } from "../../api/club.js";
import { ask, idempotent, isRefusal, Refusal, randomKey } from "../../api/http.js";
import { openForm } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { choices } from "../../ui/fields.js";
import { Loading } from "../../ui/loading.js";
import { words } from "../../words/words.js";
import { askForClub } from "../club/joining.js";
import { dayOf } from "./periods.js";
import { columnOf, columnRoles, exampleSheet, objectionList, reading } from "./reading.js";

/**
 * @typedef {import("../../api/types.js").Schemas} Schemas
 * @typedef {Schemas["FieldError"]} Objection
 * @typedef {"dates" | "zeros" | "date"} Question the parameter that answers it
 * @typedef {object} Preview
 * @property {string} query what the server was told about the file
 * @property {Schemas["OldResults"]} [read]
 * @property {Schemas["Column"][]} columns
 * @property {Objection[]} objections
 */

const text = words.oldResults;

/** @type {Record<string, Question>} */
const QUESTIONS = { ambiguous_dates: "dates", ambiguous_zeros: "zeros", no_date: "date" };

/** A chosen file, with what the server has asked about it and what the user has said. */
class Spreadsheet {
  /** @type {Schemas["Column"][]} */
  columns = [];
  /** About the proposed roles. Nothing is stored until they are settled. @type {Objection[]} */
  doubts = [];
  /** Each with the cell that raised it. @type {Map<Question, string>} */
  questions = new Map();
  /** @type {Partial<Record<Question, string>>} */
  answers = {};
  #key = randomKey();

  /** @param {File} file */
  constructor(file) {
    this.file = file;
  }

  get query() {
    const columns = this.columns.map(({ role }) => role).join();
    const time_zone = new Intl.DateTimeFormat().resolvedOptions().timeZone;
    const given = Object.entries({ ...this.answers, columns, time_zone });
    return String(new URLSearchParams(given.filter(([, value]) => value)));
  }

  /** @returns {Promise<Preview>} */
  async preview() {
    let preview = await this.#tryOut();
    if (!this.columns.length) {
      this.columns = preview.columns;
      this.doubts = preview.objections.filter(({ code }) => code in text.doubts);
      // A doubt is easier to settle with the games in view.
      preview = this.doubts.length ? await this.#tryOut() : { ...preview, query: this.query };
    }
    for (const { code, value = "" } of preview.objections) {
      if (QUESTIONS[code]) this.questions.set(QUESTIONS[code], value);
    }
    return { ...preview, objections: preview.objections.filter(({ code }) => !QUESTIONS[code]) };
  }

  /** @param {number} at @param {string} role */
  setRole(at, role) {
    this.columns = this.columns.map((it, place) => (place === at ? { ...it, role } : it));
    this.doubts = this.doubts.filter((doubt) => columnOf(doubt) !== at);
  }

  /** Under one key, so that a repeat after a lost reply gets the first answer. */
  store() {
    const name = [...this.file.name.replace(/[\p{C}\p{Z}]/gu, " ")].slice(0, 50).join("");
    return this.#send(`${this.query}&file_name=${encodeURIComponent(name)}`, idempotent(this.#key));
  }

  /** @returns {Promise<Preview>} */
  async #tryOut() {
    const { query } = this;
    try {
      const read = await this.#send(`${query}&dry_run=true`);
      return { query, read, columns: read.columns, objections: [] };
    } catch (error) {
      if (isRefusal(error, "too_large")) {
        return { query, columns: [], objections: [{ pointer: "", code: "too_long", detail: "" }] };
      }
      if (!(error instanceof Refusal && error.problem.errors)) throw error;
      return { query, columns: error.problem.columns ?? [], objections: error.problem.errors };
    }
  }

  /** @param {string} query @returns {Promise<Schemas["OldResults"]>} */
  async #send(query, headers = {}) {
    const key = await ensureClub();
    return ask({ method: "POST", path: `club/results?${query}`, body: this.file, key, headers });
  }
}

/** @param {(stored: Schemas["OldResults"]) => void} done */
export function bringInOldResults(done) {
  /** @type {Spreadsheet | null} */
  let sheet = null;

  const preview = new Loading(
    async () => {
      try {
        return await sheet?.preview();
      } catch (error) {
        if (isRefusal(error, "unauthorized")) askForClub(() => preview.restart());
        throw error;
      }
    },
    () => dialog.redraw(),
  );

  /** @param {any} event */
  async function onchange({ target }) {
    const [chosen] = target.files;
    if (!chosen) return;
    // A copy, so that what is stored is what was shown, and a mended file can be chosen again.
    sheet = new Spreadsheet(new File([await chosen.arrayBuffer()], chosen.name));
    target.value = "";
    preview.restart();
  }

  function readAgain() {
    dialog.redraw();
    preview.refresh();
  }

  /** @param {Spreadsheet} sheet @param {boolean} busy */
  function aboutTheFile(sheet, busy) {
    const settle = () => {
      sheet.doubts = [];
      dialog.redraw();
    };
    const setRole = (/** @type {number} */ at, /** @type {string} */ role) => {
      sheet.setRole(at, role);
      readAgain();
    };
    const objections = preview.value?.objections ?? [];
    return h(
      "fieldset.stack.about-file",
      { disabled: busy },
      h(
        "div.stack",
        {},
        [...sheet.questions].map((asked) => question(sheet, ...asked, readAgain)),
      ),
      h(
        "div.stack",
        {},
        sheet.doubts.length > 0 && [
          objectionList(sheet.doubts, sheet.columns),
          h("button.strong", { onclick: settle }, text.keepColumns),
        ],
        objections.length > 0 && objectionList(objections),
      ),
      sheet.columns.length > 0 &&
        columnRoles(sheet.columns, sheet.doubts.length + objections.length > 0, setRole),
    );
  }

  /** @param {boolean} busy @param {import("../../ui/dom.js").Child} fault */
  function addButton(busy, fault) {
    const added = preview.value?.read?.added;
    if (!added) return false;
    const disabled = busy || preview.value?.query !== sheet?.query || sheet?.doubts.length !== 0;
    const label = busy ? text.adding : text.add(added);
    return h("div.sticky", {}, fault, h("button.main", { type: "submit", disabled }, label));
  }

  const dialog = openForm(
    text.title,
    ({ busy, fault }) => [
      h("p.muted.file-name", { dir: "auto" }, sheet?.file.name ?? text.help),
      !sheet && exampleSheet(),
      h(
        "label.button.file",
        {},
        sheet ? text.chooseAnother : text.choose,
        h("input", { type: "file", disabled: busy, onchange }),
      ),
      sheet && aboutTheFile(sheet, busy),
      preview.show((shown) => shown?.read && reading(shown.read)),
      addButton(busy, fault),
    ],
    async () => sheet && done(await sheet.store()),
  );
}

/** @param {Spreadsheet} sheet @param {Question} name @param {string} cell @param {() => void} answered */
function question(sheet, name, cell, answered) {
  const chosen = sheet.answers[name] ?? "";
  const answer = (/** @type {string} */ value) => {
    sheet.answers[name] = value;
    answered();
  };
  if (name === "date") {
    // A field holds the year 0002 while 2019 is being typed.
    const onchange = (/** @type {any} */ { target }) => target.value > "1" && answer(target.value);
    const field = h("input", { type: "date", max: dayOf(new Date()), onchange });
    return h("label.stack", {}, text.whichDay, field);
  }
  const { ymd, ...dayOrMonth } = text.orders;
  const orders = /\d-\d/.test(cell) ? text.orders : dayOrMonth;
  const asked = name === "dates" ? text.whichOrder(cell) : text.whatZeroMeans;
  const options = Object.entries(name === "dates" ? orders : text.zeros);
  return h("div.stack", {}, h("p", {}, asked), choices(asked, options, chosen, answer));
}
