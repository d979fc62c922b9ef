// A table's own sets of rules, which the phone keeps by name beside the presets.

import { recall, remember } from "../../api/storage.js";
import { spelt } from "../../sync/rules.js";

/**
 * @typedef {Record<string, any>} Chosen a preset and overrides
 * @typedef {{ name: string, rules: Chosen }} RuleSet one without a name holds the latest changes
 */

/** @returns {RuleSet[]} */
export const ownRules = () => recall("ownRules") ?? [];

/** @param {RuleSet[]} sets */
export const keepOwnRules = (sets) => remember("ownRules", sets);

/** @param {Chosen} one @param {Chosen} other */
export const sameRules = (one, other) =>
  Object.keys({ ...one, ...other }).every((option) => spelt(one[option]) === spelt(other[option]));
