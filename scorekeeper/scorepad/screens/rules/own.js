// A table's own rules: the club's named sets, and the one unnamed set of this phone's changes.
//
// The phone stores the club's sets under `ruleSets`, to have them offline. Under `ownRules` it
// stores the unnamed set, and the named ones that it has yet to send.

import { clubKey, findClubKey } from "../../api/club.js";
import { allOf, ask, connection, ignoreRefusal, isRefusal, reachable } from "../../api/http.js";
import { recall, remember } from "../../api/storage.js";
import { nameKey } from "../../forecast/names.js";
import { spelt } from "../../sync/game.js";
import { presets, scoringTable } from "../../sync/rules.js";

/**
 * @typedef {Record<string, any>} Chosen a preset and overrides
 * @typedef {{ name: string, rules: Chosen }} RuleSet
 * @typedef {RuleSet & { act?: "replace" | "delete" }} Unsent without `act` it is a new set, which
 *   gets another name if the club has other rules under this one
 * @typedef {import("../../api/types.js").Schemas["RuleSet"]} ClubSet
 * @typedef {import("../../api/types.js").Preset} Preset
 */

/** @returns {ClubSet[]} */
const clubSets = () => recall("ruleSets") ?? [];
/** @returns {Unsent[]} */
const onPhone = () => recall("ownRules") ?? [];
const unsent = () => onPhone().filter(({ name }) => name.trim());

/** @param {string} one @param {string} other */
export const sameName = (one, other) => typedKey(one) === typedKey(other);

/** @param {string} name */
const typedKey = (name) => nameKey(name.trim().normalize());

/** @param {Chosen} one @param {Chosen} other */
export const sameRules = (one, other) =>
  Object.keys({ ...one, ...other }).every((option) => spelt(one[option]) === spelt(other[option]));

/** @param {Chosen} rules @param {Preset[]} known @returns {Chosen} */
export const inFull = (rules, known) => ({
  ...known.find(({ name }) => name === rules.preset)?.rules,
  ...rules,
});

/** The club's sets, as they will be when the phone has sent its changes. */
export function namedSets() {
  /** @type {RuleSet[]} */
  const sets = [...clubSets()];
  for (const { name, rules, act } of unsent()) {
    const place = sets.findIndex((set) => sameName(set.name, name));
    if (act && place >= 0) sets.splice(place, 1, ...(act === "delete" ? [] : [{ name, rules }]));
    else if (act !== "delete") sets.push({ name: freeName(name, sets), rules });
  }
  return sets;
}

/** @returns {Chosen | undefined} */
export const unnamedRules = () => onPhone().find(({ name }) => !name.trim())?.rules;

/** @param {Chosen | undefined} rules */
export const keepUnnamed = (rules) =>
  remember("ownRules", [...unsent(), ...(rules ? [{ name: "", rules }] : [])]);

/** Gives the name that the set got. @param {string} wanted @param {Chosen} rules */
export function addSet(wanted, rules) {
  const name = freeName(wanted, namedSets());
  remember("ownRules", [...onPhone(), { name, rules }]);
  return name;
}

/** @param {RuleSet} set @param {"replace" | "delete"} act */
export function changeSet({ name, rules }, act) {
  const all = [...onPhone()];
  const place = all.map((set) => sameName(set.name, name)).lastIndexOf(true);
  const waiting = all[place];
  if (!waiting) all.push({ name, rules, act });
  else if (waiting.act) all[place] = { name, rules, act };
  // The club has not heard of this set, and may have another of its name.
  else all.splice(place, 1, ...(act === "delete" ? [] : [{ name, rules }]));
  remember("ownRules", all);
}

/** The sets of a club that the phone can no longer reach go to its next club. */
export function takeSetsAlong() {
  const sets = namedSets().map(({ name, rules }) => ({ name, rules }));
  remember("ownRules", [...sets, ...onPhone().filter(({ name }) => !name.trim())]);
  remember("ruleSets", null);
}

let lastSync = Promise.resolve();
let lackedRoom = false;

/** Whether the last exchange left a set on the phone because the club has too many. */
export const clubIsFull = () => lackedRoom;

/** Sends the phone's changes and fetches the club's sets. Without a server, the changes wait. */
export function syncSets() {
  lastSync = lastSync.then(exchange, exchange).catch(ignoreRefusal);
  return lastSync;
}

connection.addEventListener("change", () => reachable() && unsent().length > 0 && syncSets());

async function exchange() {
  const key = await findClubKey();
  if (!key) return;
  /** @type {ClubSet[]} */
  let sets = await allOf("club/rule-sets", key);
  lackedRoom = false;
  for (const change of unsent()) {
    try {
      const name = await send(change, sets, key);
      sets = await allOf("club/rule-sets", key);
      remember("ruleSets", sets);
      markSent(change, name);
    } catch (error) {
      // A set that the club refuses stays on this phone, where it can be mended.
      if (!isRefusal(error, "invalid_request", "too_many_rule_sets")) throw error;
      lackedRoom ||= isRefusal(error, "too_many_rule_sets");
      if (!change.act) replaceUnsent(change, [{ ...change, name: freeName(change.name, sets) }]);
    }
  }
  if (key !== clubKey()) return;
  remember("ruleSets", sets);
  // With its table, a set can start a game offline. Nobody waits for that.
  for (const { rules } of sets) scoringTable(rules).catch(ignoreRefusal);
}

/**
 * @param {Unsent} change
 * @param {ClubSet[]} sets
 * @param {string} key
 * @returns {Promise<string>} the set's name in the club
 */
async function send({ name, rules, act }, sets, key) {
  if (act === "delete") {
    const id = sets.find((set) => sameName(set.name, name))?.id;
    if (id) await ask({ method: "DELETE", path: `club/rule-sets/${id}`, key });
    return name;
  }
  const full = inFull(rules, await presets());
  // The club may have this very set, from another phone or an earlier try.
  const others = sets.filter((set) => !sameRules(set.rules, full));
  const body = { name: act ? name : freeName(name, others), rules };
  const isThere = sets.some((set) => sameName(set.name, body.name) && !others.includes(set));
  if (!isThere) await ask({ method: "POST", path: "club/rule-sets", body, key });
  return body.name;
}

/** @param {Unsent} sent @param {string} name the one that the set has in the club */
function markSent(sent, name) {
  if (replaceUnsent(sent, [])) return;
  // It was changed while it was on its way, so the change is now one to the club's set.
  const changed = unsent().find((set) => set.name === sent.name);
  if (changed) replaceUnsent(changed, [{ ...changed, name, act: changed.act ?? "replace" }]);
}

/** Tells whether the phone still had that very change. @param {Unsent} change @param {Unsent[]} by */
function replaceUnsent(change, by) {
  const all = [...onPhone()];
  const place = all.findIndex((set) => JSON.stringify(set) === JSON.stringify(change));
  if (place < 0) return false;
  all.splice(place, 1, ...by);
  remember("ownRules", all);
  return true;
}

/** @param {string} wanted @param {RuleSet[]} sets */
function freeName(wanted, sets) {
  let name = wanted.trim();
  for (let copy = 2; sets.some((set) => sameName(set.name, name)); copy++)
    name = `${wanted.trim()} (${copy})`;
  return name;
}
