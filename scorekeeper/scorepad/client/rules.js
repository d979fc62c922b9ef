// What the server says about rules. The phone keeps the answers, for when the server is away.

import { allOf, ask, isRefusal } from "./http.js";
import { recall, remember } from "./memory.js";

/**
 * @typedef {import("./types.js").Rules} Rules
 * @typedef {import("./types.js").ScoringTable} ScoringTable
 */

/** @returns {Promise<{ name: string, rules: Rules }[]>} */
export const presets = () => kept("presets", () => allOf("presets", null, ask));

/** Each house rule's type and bounds, from the API's spec. @returns {Promise<Record<string, any>>} */
export const ruleOptions = () =>
  kept("options", async () => {
    const spec = await ask({ path: "openapi.json" });
    return spec.components.schemas.HouseRules.properties;
  });

/** @param {object} rules a preset and overrides @returns {Promise<ScoringTable>} */
export const scoringTable = (rules) =>
  ask({ method: "POST", path: "scoring-tables", body: { rules } });

/** @param {string} name @param {() => Promise<any>} fetchIt */
async function kept(name, fetchIt) {
  try {
    remember(name, await fetchIt());
  } catch (error) {
    if (!isRefusal(error, "needs_server") || !recall(name)) throw error;
  }
  return recall(name);
}
