// A table's own sets of rules, which the phone keeps by name beside the presets.

import { recall, remember } from "../../api/storage.js";
import { words } from "../../words/words.js";

/**
 * @typedef {Record<string, any>} Chosen a preset and overrides
 * @typedef {{ name: string, rules: Chosen }} RuleSet
 */

/** @returns {RuleSet[]} */
export const ownRules = () => recall("ownRules") ?? [];

/** @param {RuleSet[]} sets */
export const keepOwnRules = (sets) => remember("ownRules", sets);

/** @param {Chosen} one @param {Chosen} other */
export const sameRules = (one, other) =>
  Object.keys({ ...one, ...other }).every(
    (option) => JSON.stringify(one[option]) === JSON.stringify(other[option]),
  );

/** @param {RuleSet[]} sets */
export function freeName(sets) {
  for (let count = 1; ; count++) {
    const name = count > 1 ? `${words.ourRules} ${count}` : words.ourRules;
    if (!sets.some((set) => set.name === name)) return name;
  }
}
