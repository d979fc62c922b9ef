// The scoring tables that the phone has stored. The forecast takes every legal keep from them.

import { recall, remember } from "../api/storage.js";
import { spelt } from "./game.js";

/** @import { Keep, Rules, ScoringTable } from "../api/types.js" */

/** Tables that nothing needs, as from trying out rules in the form. */
const SPARE_TABLES = 10;

/** A replay asks at every move, and reading storage is slow. @type {Map<string, Keep[]>} */
const keepsByRules = new Map();

/** @returns {ScoringTable[]} the latest fetched first */
export const storedTables = () => [...(recall("tables") ?? [])];

/** The table for these rules, if the phone has one. @param {Rules} rules */
export function knownTable(rules) {
  const options = recall("options");
  const table = storedTables().find((held) => scoreAlike(held.rules, rules, options));
  return table && { ...table, rules: { ...rules, combinations: table.rules.combinations } };
}

/** @param {Rules} rules */
export function keepsFor(rules) {
  const key = JSON.stringify(rules);
  const keeps = keepsByRules.get(key) ?? knownTable(rules)?.keeps;
  if (keeps) keepsByRules.set(key, keeps);
  return keeps;
}

/** @param {ScoringTable} table @param {Partial<Rules>[]} inUse the rules whose tables must stay */
export function storeTable(table, inUse) {
  const options = recall("options");
  const others = storedTables().filter((held) => !scoreAlike(held.rules, table.rules, options));
  const kept = [table, ...others].filter(
    (held, place) =>
      place < SPARE_TABLES || inUse.some((rules) => scoreAlike(held.rules, rules, options)),
  );
  remember("tables", kept);
  keepsByRules.clear();
}

/**
 * Whether two sets of rules differ at most in options outside the group "scoring".
 * @param {Record<string, unknown>} one
 * @param {Record<string, unknown>} other
 * @param {Record<string, any> | null} options each rule's schema
 */
function scoreAlike(one, other, options) {
  const groupOf = (/** @type {string} */ option) => options?.[option]?.["x-group"] ?? "scoring";
  return Object.keys({ ...one, ...other })
    .filter((option) => option !== "preset" && groupOf(option) === "scoring")
    .every((option) => spelt(one[option]) === spelt(other[option]));
}
