// Choosing a preset or a named set, and changing it. Changes go into a set with no name, so that
// they overwrite nothing, and choosing another set does not lose them.

import { presets, ruleOptions, scoringTable } from "../../sync/rules.js";
import { confirm } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { choices, textField } from "../../ui/fields.js";
import { explain, optionValue, words } from "../../words/words.js";
import { optionFields, withoutBlankRows } from "./options.js";
import {
  addSet,
  changeSet,
  clubIsFull,
  inFull,
  keepUnnamed,
  namedSets,
  sameRules,
  syncSets,
  unnamedRules,
} from "./own.js";
import { scoringCard } from "./scoring-table.js";

/**
 * @typedef {import("./own.js").Chosen} Chosen
 * @typedef {import("./own.js").RuleSet & { kind: "preset" | "named" | "unnamed" }} Choice
 */

export const MOST_PLAYERS = 20;
const USUAL_SEATS = 8;
const TYPING = 400; // ms of quiet before the scoring table is asked for

/** @param {string} name @returns {Choice} */
const preset = (name) => ({ kind: "preset", name, rules: { preset: name } });
/** @param {import("./own.js").RuleSet} set @returns {Choice} */
const named = ({ name, rules }) => ({ kind: "named", name, rules });
/** @param {Chosen} rules @returns {Choice} */
const unnamed = (rules) => ({ kind: "unnamed", name: "", rules });
/** @param {Choice} one @param {Choice} other */
const isSame = (one, other) => one.kind === other.kind && one.name === other.name;

/**
 * @param {Chosen} initial
 * @param {() => void} redraw
 * @param {boolean} [ofGame] the changes are for one game, and the phone does not keep them
 */
export function rulesForm(initial, redraw, ofGame = false) {
  /** @type {import("../../api/types.js").Preset[]} */
  let allPresets = [];
  let picked = unnamed(initial);
  /** The rules of the unnamed set, if there is one. @type {Chosen | undefined} */
  let changes;
  /** What those changes were made to. @type {Choice | undefined} */
  let origin;
  /** A set that was named in this form goes on taking its changes. */
  let justNamed = "";
  /** What is in the name field, until the field is left. @type {string | null} */
  let typedName = null;
  /** Each option's type and bounds. @type {Record<string, any> | null} */
  let options = null;
  /** @type {import("../../api/types.js").ScoringTable | null} */
  let table = null;
  let fault = "";
  let timer = 0;
  let touched = false;

  const read = () => withoutBlankRows(picked.rules);

  /** The seats follow the players, so they tell no sets apart. @param {Chosen} one @param {Chosen} other */
  function playAlike(one, other) {
    const [own, theirs] = [one, other].map((rules) => inFull(withoutBlankRows(rules), allPresets));
    return sameRules({ ...own, max_players: 0 }, { ...theirs, max_players: 0 });
  }

  /** @param {Chosen} rules */
  const choiceWith = (rules) =>
    [preset(rules.preset), ...namedSets().map(named)].find((one) => playAlike(one.rules, rules));

  /** Picks whatever has these rules, unless the user has chosen. @param {Chosen} rules */
  function startFrom(rules) {
    if (touched) return;
    initial = rules;
    picked = (!ofGame && choiceWith(rules)) || unnamed(rules);
    origin = ofGame ? choiceWith(rules) : undefined;
    changes = picked.kind === "unnamed" ? rules : unnamedRules();
    askForTable();
  }

  /** Another phone may have changed the picked set. The rules on this screen then stay. */
  async function sync() {
    await syncSets();
    startFrom(initial);
    const { name, rules } = picked;
    const isKept = namedSets().some((set) => set.name === name && playAlike(set.rules, rules));
    if (picked.kind === "named" && !isKept) {
      [picked, justNamed] = [choiceWith(rules) ?? unnamed(rules), ""];
      if (picked.kind === "unnamed") changes = rules;
    }
    redraw();
  }

  /** @param {Choice} choice @returns {string} */
  function nameOf(choice) {
    if (isSame(choice, picked) && typedName?.trim()) return typedName.trim();
    if (choice.kind !== "unnamed")
      return choice.kind === "named" ? choice.name : optionValue(choice.name);
    if (ofGame) return words.thisGame;
    return words.changedRules(nameOf(origin ?? preset(choice.rules.preset)));
  }

  /** @param {Choice} choice */
  function pick(choice, wait = 0) {
    saveName();
    [picked, touched] = [choice, true];
    askForTable(wait);
    if (!ofGame) keepUnnamed(changes);
    redraw();
  }

  /** @param {string} option @param {unknown} value */
  function change(option, value) {
    saveName();
    const rules = { ...picked.rules, [option]: value };
    if (picked.kind === "named" && picked.name === justNamed)
      return saveIn(named({ name: justNamed, rules }), rules, TYPING);
    if (picked.kind !== "unnamed") origin = picked;
    changes = rules;
    pick(unnamed(rules), TYPING);
  }

  /** @param {Choice} set @param {Chosen} rules */
  function saveIn({ name }, rules, wait = 0) {
    changeSet({ name, rules: withoutBlankRows(rules) }, "replace");
    pick(named({ name, rules }), wait);
    setTimeout(sync, wait);
  }

  /** Gives the picked set the name that has been typed. A name that is taken gets a number. */
  function saveName() {
    const name = typedName?.trim();
    typedName = null;
    if (!name || name === picked.name) return;
    if (picked.kind === "named") changeSet(picked, "delete");
    else changes = undefined;
    keepUnnamed(changes);
    justNamed = addSet(name, read());
    picked = named({ name: justNamed, rules: picked.rules });
    sync();
  }

  function forget() {
    const isNamed = picked.kind === "named";
    const help = isNamed ? words.forgetRulesHelp(picked.name) : words.forgetChangesHelp;
    confirm(words.forgetRules, help, () => {
      if (isNamed) changeSet(picked, "delete");
      else changes = undefined;
      pick(preset(picked.rules.preset));
      sync();
    });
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

  function naming() {
    const type = (/** @type {string} */ text) => {
      [typedName, touched] = [text, true];
      redraw();
    };
    const saveButton = (/** @type {Choice} */ set) => {
      const onclick = () => {
        [changes, typedName] = [undefined, null];
        saveIn(set, picked.rules);
      };
      return h("button", { onclick }, words.saveRulesIn(set.name));
    };
    const field = textField(typedName ?? picked.name, type, { maxlength: 30, onblur: saveName });
    return [
      h("label.stack", {}, words.rulesName, field),
      picked.kind === "unnamed" && namedSets().map(named).map(saveButton),
      h("button.danger", { onclick: forget }, words.forgetRules),
    ];
  }

  /** Call this when a game has taken the rules. They may be mending a mistake in a named set. */
  function offerToSave() {
    const [set, rules] = [origin, read()];
    if (set?.kind !== "named" || picked.kind !== "unnamed" || playAlike(set.rules, rules)) return;
    const save = () => saveIn(set, rules);
    confirm(words.saveRulesIn(set.name), words.saveRulesHelp(set.name), save, words.save);
  }

  function draw() {
    const offered = [
      ...namedSets().map(named),
      ...(changes ? [unnamed(changes)] : []),
      ...allPresets.map(({ name }) => preset(name)),
    ].map((choice) => (isSame(choice, picked) ? picked : choice));
    const labelled = offered.map(
      (choice) => /** @type {[Choice, string]} */ ([choice, nameOf(choice)]),
    );
    return h(
      "section.stack.rules",
      {},
      choices(words.rules, labelled, picked, pick),
      h(
        "details.card",
        { ontoggle: loadOptions },
        h("summary", {}, words.houseRules),
        h(
          "div.options",
          {},
          options &&
            allPresets.length > 0 &&
            optionFields(options, inFull(picked.rules, allPresets), change),
          !ofGame && picked.kind !== "preset" && naming(),
        ),
      ),
      h("p.fault", {}, fault || (clubIsFull() && words.noRoomForRules)),
      table && scoringCard(table),
    );
  }

  load(async () => {
    allPresets = await presets();
    startFrom(initial);
  });
  startFrom(initial);
  sync();
  const name = () => nameOf(picked);
  return { draw, read, startFrom, saveName, sync, offerToSave, name, isTouched: () => touched };
}

/** Rules with a seat for everyone. @param {Chosen} rules @param {number} players */
export const seating = (rules, players) =>
  players > (rules.max_players ?? USUAL_SEATS) ? { ...rules, max_players: players } : rules;
