// What the server says about rules. The phone keeps the answers, for when the server is away.

import { allOf, ask, isRefusal, Refusal } from "../api/http.js";
import { recall, remember } from "../api/storage.js";
import { copies } from "./copies.js";
import { rulesIn } from "./log.js";
import { knownTable, storedTables, storeTable } from "./tables.js";

/** @import { Preset, Rules, ScoringTable } from "../api/types.js" */

/** The page's address changes with each release, and so may the answers. */
const RELEASE = import.meta.url;

/** @type {Promise<void> | null} */
let fetching = null;

/** @returns {Promise<Preset[]>} */
export const presets = async () => recall("presets") ?? fetchChoices().then(presets);

/** Each house rule's type and bounds. @returns {Promise<Record<string, any>>} */
export const ruleOptions = async () => recall("options") ?? fetchChoices().then(ruleOptions);

/** Fetches what it takes to start a game with the server away, once per release. */
export async function stockUp() {
  if (recall("stocked") === RELEASE) return;
  await fetchChoices();
  for (const { rules } of storedTables().reverse()) await fetchTable(rules);
  for (const { rules } of await presets()) await scoringTable(rules);
  remember("stocked", RELEASE);
}

/** @param {Partial<Rules>} chosen a preset and overrides @returns {Promise<ScoringTable>} */
export async function scoringTable(chosen) {
  const rules = resolved(chosen);
  try {
    return (rules && knownTable(rules)) ?? (await fetchTable(chosen));
  } catch (error) {
    if (!isRefusal(error, "needs_server")) throw error;
    throw new Refusal({ code: "needs_server", for_rules: true });
  }
}

/**
 * The rules that a change leads to, with their table at hand. A preset starts afresh.
 * @param {Rules} present
 * @param {Record<string, any>} [change]
 */
export const rulesAfter = async (present, change) =>
  (await scoringTable(change?.preset ? change : { ...present, ...change })).rules;

/**
 * Every option, as the server would fill them in. Null if the phone cannot vouch for them.
 * @param {Partial<Rules>} chosen
 * @returns {Rules | null}
 */
function resolved(chosen) {
  /** @type {Preset[]} */
  const known = recall("presets") ?? [];
  const preset = known.find(({ name }) => name === (chosen.preset ?? "standard"));
  const options = recall("options");
  const valid = Object.entries(chosen).every(([option, value]) => within(options?.[option], value));
  return preset && valid ? { ...preset.rules, ...chosen } : null;
}

/** @param {any} schema @param {any} value */
function within(schema, value) {
  if (!schema?.type.includes("integer")) return Boolean(schema);
  const { minimum, maximum, multipleOf = 1 } = schema;
  return Number.isInteger(value / multipleOf) && value >= minimum && value <= maximum;
}

function fetchChoices() {
  fetching ??= Promise.all([allOf("presets"), ask({ path: "openapi.json" })])
    .then(([presets, spec]) => {
      remember("options", spec.components.schemas.HouseRules.properties);
      remember("presets", presets);
    })
    .finally(() => {
      fetching = null;
    });
  return fetching;
}

/** @param {Partial<Rules>} rules @returns {Promise<ScoringTable>} */
async function fetchTable(rules) {
  const table = await ask({ method: "POST", path: "scoring-tables", body: { rules } });
  /** @type {{ rules: Rules }[]} */
  const sets = [...(recall("presets") ?? []), ...(recall("ruleSets") ?? [])];
  storeTable(table, [...sets.map((set) => set.rules), ...copies().flatMap(rulesIn)]);
  return table;
}
