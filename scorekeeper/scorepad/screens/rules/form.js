// Choosing a preset or a set of one's own, and changing it. A changed preset becomes a set of
// one's own, so that choosing another loses nothing.

import { presets, ruleOptions, scoringTable } from "../../sync/rules.js";
import { confirm } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { choices, textField } from "../../ui/fields.js";
import { explain, optionValue, words } from "../../words/words.js";
import { optionFields, withoutBlankRows } from "./options.js";
import { freeName, keepOwnRules, ownRules, sameRules } from "./own.js";
import { scoringCard } from "./scoring-table.js";

/**
 * @typedef {import("./own.js").Chosen} Chosen
 * @typedef {import("./own.js").RuleSet} RuleSet
 */

export const MOST_PLAYERS = 20;
const USUAL_SEATS = 8;
const TYPING = 400; // ms of quiet before the table is asked for

/**
 * @param {Chosen} initial
 * @param {() => void} changed
 * @param {boolean} [ofGame] the changes are for one game, and the phone does not keep them
 */
export function rulesForm(initial, changed, ofGame = false) {
  let sets = ownRules();
  /** A set of one's own, or a preset's name. @type {RuleSet | string} */
  let picked = ofGame ? add(initial, words.thisGame) : find(initial);
  /** @type {RuleSet[]} */
  let allPresets = [];
  /** Each option's type and bounds. @type {Record<string, any> | null} */
  let options = null;
  /** @type {import("../../api/types.js").ScoringTable | null} */
  let table = null;
  let fault = "";
  let timer = 0;

  const chosen = () => (typeof picked === "string" ? { preset: picked } : picked.rules);
  const read = () => withoutBlankRows(chosen());

  /** @param {Chosen} rules */
  function find(rules) {
    if (sameRules(rules, { preset: rules.preset })) return String(rules.preset);
    return sets.find((set) => sameRules(withoutBlankRows(set.rules), rules)) ?? add(rules);
  }

  /** @param {Chosen} rules */
  function add(rules, name = freeName(sets)) {
    const set = { name, rules };
    sets.push(set);
    keep();
    return set;
  }

  function keep() {
    if (!ofGame) keepOwnRules(sets);
  }

  /** @param {RuleSet | string} choice */
  function pick(choice, wait = 0) {
    picked = choice;
    keep();
    clearTimeout(timer);
    timer = setTimeout(loadTable, wait);
    changed();
  }

  /** @param {string} option @param {unknown} value */
  function change(option, value) {
    const set = typeof picked === "string" ? add(chosen()) : picked;
    set.rules = { ...set.rules, [option]: value };
    pick(set, TYPING);
  }

  async function loadTable() {
    const asked = timer;
    const [loaded, refusal] = await scoringTable(read()).then(
      (reply) => /** @type {const} */ ([reply, ""]),
      (error) => /** @type {const} */ ([null, explain(error)]),
    );
    if (asked !== timer) return;
    [table, fault] = [loaded, refusal];
    changed();
  }

  /** @param {() => Promise<unknown>} fetchIt */
  async function load(fetchIt) {
    try {
      await fetchIt();
    } catch (error) {
      fault = explain(error);
    }
    changed();
  }

  const loadOptions = () =>
    load(async () => {
      options ??= await ruleOptions();
    });

  /** @param {RuleSet} set */
  function naming(set) {
    const rename = (/** @type {string} */ name) => {
      set.name = name;
      keep();
      changed();
    };
    const forget = () =>
      confirm(words.forgetRules, words.forgetRulesHelp(set.name), () => {
        sets = sets.filter((other) => other !== set);
        pick(set.rules.preset);
      });
    return [
      h("label.stack", {}, words.rulesName, textField(set.name, rename, { maxlength: 30 })),
      h("button.danger", { onclick: forget }, words.forgetRules),
    ];
  }

  function draw() {
    /** @type {[RuleSet | string, string][]} */
    const offered = [...sets, ...allPresets.map(({ name }) => name)].map((choice) => [
      choice,
      typeof choice === "string" ? optionValue(choice) : choice.name.trim() || words.ourRules,
    ]);
    const preset = allPresets.find(({ name }) => name === chosen().preset);
    return h(
      "section.stack.rules",
      {},
      choices(words.rules, offered, picked, pick),
      h(
        "details.card",
        { ontoggle: loadOptions },
        h("summary", {}, words.houseRules),
        h(
          "div.options",
          {},
          options && preset && optionFields(options, { ...preset.rules, ...chosen() }, change),
          !ofGame && typeof picked !== "string" && naming(picked),
        ),
      ),
      h("p.fault", {}, fault),
      table && scoringCard(table),
    );
  }

  load(async () => {
    allPresets = await presets();
  });
  loadTable();
  return { draw, read };
}

/** Rules with a seat for everyone. @param {Chosen} rules @param {number} players */
export const seating = (rules, players) =>
  players > (rules.max_players ?? USUAL_SEATS) ? { ...rules, max_players: players } : rules;
