// What the server says about rules. The phone keeps the answers, for when the server is away.

import { TURN_OPTIONS } from "../forecast/turns.js";
import { copies } from "./copies.js";
import { allOf, ask, Refusal, reachable, willPass } from "./http.js";
import { recall, remember } from "./memory.js";

/** @import { Preset, Rules, ScoringTable } from "./types.js" */

const SPARE_TABLES = 10;

/** What this page has asked the server for. @type {Map<string, Promise<any>>} */
const asked = new Map();

/** @returns {Promise<Preset[]>} */
export const presets = () => kept("presets", () => allOf("presets", null, ask));

/** Each house rule's type and bounds. @returns {Promise<Record<string, any>>} */
export const ruleOptions = () =>
  kept("options", async () => {
    const spec = await ask({ path: "openapi.json" });
    return spec.components.schemas.HouseRules.properties;
  });

/** Fetches what it takes to start a game under any preset later, with the server away. */
export async function stockUp() {
  await ruleOptions();
  for (const { rules } of await presets()) if (!knownTable(rules)) await fetchTable(rules);
  return true;
}

/** @param {Partial<Rules>} chosen a preset and overrides @returns {Promise<ScoringTable>} */
export async function scoringTable(chosen) {
  const rules = resolved(chosen);
  const known = rules && knownTable(rules);
  if (known && !reachable()) return known;
  return fetchTable(chosen).catch((error) => {
    if (!willPass(error)) throw error;
    if (known) return known;
    throw new Refusal({ code: "needs_server", for_rules: true });
  });
}

/** The table for these rules, if the phone has one. @param {Rules} rules */
export function knownTable(rules) {
  const table = tables().find((held) => scoreAlike(held.rules, rules));
  return table && { ...table, rules };
}

/**
 * Every option, as the server would fill them in. Null if the phone cannot vouch for them.
 * @param {Partial<Rules>} chosen
 * @returns {Rules | null}
 */
export function resolved(chosen) {
  /** @type {Preset | undefined} */
  const preset = recall("presets")?.find(
    (/** @type {Preset} */ { name }) => name === (chosen.preset ?? "standard"),
  );
  const options = recall("options");
  const valid = Object.entries(chosen).every(([option, value]) => within(options?.[option], value));
  return preset && valid ? { ...preset.rules, ...chosen } : null;
}

/** @param {any} bounds @param {unknown} value */
function within(bounds, value) {
  if (!bounds || typeof value !== "number") return Boolean(bounds);
  return (
    value >= bounds.minimum && value <= bounds.maximum && value % (bounds.multipleOf ?? 1) === 0
  );
}

/** @returns {ScoringTable[]} the latest used first */
const tables = () => recall("tables") ?? [];

/** @param {Partial<Rules>} rules @returns {Promise<ScoringTable>} */
async function fetchTable(rules) {
  const table = await ask({ method: "POST", path: "scoring-tables", body: { rules } });
  const others = tables().filter((held) => !scoreAlike(held.rules, table.rules));
  // Trying out rules in the form must not push out a table that a game or a preset needs.
  const needed = [...(recall("presets") ?? []), ...copies().map(({ game }) => game)];
  const stays = (/** @type {ScoringTable} */ held, /** @type {number} */ place) =>
    place < SPARE_TABLES || needed.some((wanted) => scoreAlike(held.rules, wanted.rules));
  remember("tables", [table, ...others].filter(stays));
  return table;
}

/** @param {Record<string, unknown>} one @param {Record<string, unknown>} other */
function scoreAlike(one, other) {
  // The server sorts a table's own rows, and fills in what the form leaves out.
  const text = (/** @type {unknown} */ value) =>
    Array.isArray(value)
      ? String(
          value
            .map((row) => [[...row.dice].sort().join(""), row.wins ? "wins" : row.points])
            .sort(),
        )
      : value;
  return Object.keys({ ...one, ...other }).every(
    (option) => TURN_OPTIONS.includes(option) || text(one[option]) === text(other[option]),
  );
}

/**
 * The phone's copy at once if it has one, which is renewed once per page.
 * @param {string} name
 * @param {() => Promise<unknown>} fetchIt
 */
async function kept(name, fetchIt) {
  if (!asked.has(name)) {
    const renewal = fetchIt().then((value) => remember(name, value));
    asked.set(name, renewal);
    renewal.catch(() => asked.delete(name));
  }
  if (!recall(name)) await asked.get(name);
  return recall(name);
}
