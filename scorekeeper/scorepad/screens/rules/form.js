// Choosing a preset or a named set, and changing it. Changes go into a set with no name, so that
// they overwrite nothing, and choosing another set does not lose them.

import { presets, ruleOptions, scoringTable } from "../../sync/rules.js";
import { confirm } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { choices, textField } from "../../ui/fields.js";
import { explain, optionValue, words } from "../../words/words.js";
import { optionFields, withoutBlankRows } from "./options.js";
import { keepOwnRules, ownRules, sameRules } from "./own.js";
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
 * @param {() => void} redraw
 * @param {boolean} [ofGame] the changes are for one game, and the phone does not keep them
 */
export function rulesForm(initial, redraw, ofGame = false) {
  let sets = ownRules();
  /** @type {RuleSet[]} */
  let allPresets = [];
  /** A set of one's own, or a preset's name. @type {RuleSet | string} */
  let picked;
  /** The one set that changes may alter. @type {RuleSet | null} */
  let changing = null;
  /** What that was made from. @type {RuleSet | string | null} */
  let origin = null;
  /** Each option's type and bounds. @type {Record<string, any> | null} */
  let options = null;
  /** @type {import("../../api/types.js").ScoringTable | null} */
  let table = null;
  let fault = "";
  let timer = 0;
  let touched = false;

  const rulesOf = (/** @type {RuleSet | string} */ choice) =>
    typeof choice === "string" ? { preset: choice } : choice.rules;
  const read = () => withoutBlankRows(rulesOf(picked));

  /** @param {Chosen} rules @returns {Chosen} */
  const inFull = (rules) => ({
    ...allPresets.find(({ name }) => name === rules.preset)?.rules,
    ...rules,
  });

  /** Picks whatever has these rules, or else makes a set of them. @param {Chosen} rules */
  function startFrom(rules) {
    if (touched) return;
    // The seats follow the players, so they tell no sets apart.
    const plain = (/** @type {Chosen} */ one) => ({
      ...inFull(withoutBlankRows(one)),
      max_players: 0,
    });
    initial = rules;
    sets = ownRules();
    const same = [String(rules.preset), ...sets].find((choice) =>
      sameRules(plain(rulesOf(choice)), plain(rules)),
    );
    picked = (!ofGame && same) || unnamed(rules);
    askForTable();
  }

  /** It takes the place of the last one. @param {Chosen} rules */
  function unnamed(rules) {
    changing = { name: "", rules };
    sets = [...sets.filter(({ name }) => name.trim()), changing];
    return changing;
  }

  /** @param {RuleSet | string} choice @returns {string} */
  function nameOf(choice) {
    if (typeof choice === "string") return optionValue(choice);
    if (choice.name.trim()) return choice.name.trim();
    return ofGame ? words.thisGame : words.changedRules(nameOf(origin ?? choice.rules.preset));
  }

  /** @param {RuleSet | string} choice */
  function pick(choice, wait = 0) {
    [picked, touched] = [choice, true];
    askForTable(wait);
    if (!ofGame) keepOwnRules(sets);
    redraw();
  }

  /** @param {string} option @param {unknown} value */
  function change(option, value) {
    const rules = { ...rulesOf(picked), [option]: value };
    if (picked === changing) picked.rules = rules;
    else {
      origin = typeof picked === "string" || picked.name.trim() ? picked : null;
      picked = unnamed(rules);
    }
    pick(picked, TYPING);
  }

  function askForTable(wait = 0) {
    fault = "";
    clearTimeout(timer);
    timer = setTimeout(loadTable, wait);
  }

  async function loadTable() {
    const asked = timer;
    const [loaded, refusal] = await scoringTable(read()).then(
      (reply) => /** @type {const} */ ([reply, ""]),
      (error) => /** @type {const} */ ([null, explain(error)]),
    );
    if (asked !== timer) return;
    [table, fault] = [loaded, refusal];
    redraw();
  }

  /** @param {() => Promise<unknown>} fetchIt */
  async function load(fetchIt) {
    try {
      await fetchIt();
    } catch (error) {
      fault = explain(error);
    }
    redraw();
  }

  const loadOptions = () =>
    load(async () => {
      options ??= await ruleOptions();
    });

  /** @param {RuleSet} set */
  function naming(set) {
    const rename = (/** @type {string} */ name) => {
      set.name = name;
      pick(set, TYPING);
    };
    const replaceBy = (/** @type {RuleSet | string} */ other) => {
      sets = sets.filter((kept) => kept !== set);
      origin = null;
      pick(other);
    };
    const forget = () =>
      confirm(words.forgetRules, words.forgetRulesHelp(nameOf(set)), () =>
        replaceBy(set.rules.preset),
      );
    const saveIn = (/** @type {RuleSet} */ other) => {
      const onclick = () => replaceBy(Object.assign(other, { rules: set.rules }));
      return h("button", { onclick }, words.saveRulesIn(nameOf(other)));
    };
    const isNew = set === changing || !set.name.trim();
    return [
      h("label.stack", {}, words.rulesName, textField(set.name, rename, { maxlength: 30 })),
      isNew && sets.filter((other) => other !== set && other.name.trim()).map(saveIn),
      h("button.danger", { onclick: forget }, words.forgetRules),
    ];
  }

  function draw() {
    /** @type {[RuleSet | string, string][]} */
    const offered = [...sets, ...allPresets.map(({ name }) => name)].map((choice) => [
      choice,
      nameOf(choice),
    ]);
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
          options &&
            allPresets.length > 0 &&
            optionFields(options, inFull(rulesOf(picked)), change),
          !ofGame && typeof picked !== "string" && naming(picked),
        ),
      ),
      h("p.fault", {}, fault),
      table && scoringCard(table),
    );
  }

  load(async () => {
    allPresets = await presets();
    startFrom(initial);
  });
  startFrom(initial);
  return { draw, read, startFrom, name: () => nameOf(picked), isTouched: () => touched };
}

/** Rules with a seat for everyone. @param {Chosen} rules @param {number} players */
export const seating = (rules, players) =>
  players > (rules.max_players ?? USUAL_SEATS) ? { ...rules, max_players: players } : rules;
