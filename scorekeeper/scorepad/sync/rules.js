// What the server says about rules. The phone keeps the answers, for when the server is away.

import { allOf, ask, isRefusal, Refusal } from "../api/http.js";
import { recall, remember } from "../api/storage.js";
import { copies } from "./copies.js";

/** @import { Preset, Rules, ScoringTable } from "../api/types.js" */

/** Tables that no game or preset needs, as from trying out rules in the form. */
const SPARE_TABLES = 10;
/** The page's address changes with each release, and so may the answers. */
const RELEASE = import.meta.url;

const RELEASED_RULES_OF_PLAY = [
  ...["preset", "target", "max_players", "ending", "exact_target", "ties", "rounds", "piggyback"],
  ...["opening_minimum", "turn_minimum", "hot_dice_must_roll", "require_dice"],
  ...["farkle_penalty", "farkle_penalty_after", "penalty_stops_at_zero"],
];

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
  for (const { rules } of tables().reverse()) await fetchTable(rules);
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

/** The table for these rules, if the phone has one. @param {Rules} rules */
export function knownTable(rules) {
  const options = recall("options");
  const table = tables().find((held) => scoreAlike(held.rules, rules, options));
  return table && { ...table, rules: { ...rules, combinations: table.rules.combinations } };
}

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

/** @returns {ScoringTable[]} the latest fetched first */
const tables = () => [...(recall("tables") ?? [])];

/** @param {Partial<Rules>} rules @returns {Promise<ScoringTable>} */
async function fetchTable(rules) {
  const table = await ask({ method: "POST", path: "scoring-tables", body: { rules } });
  const others = tables().filter((held) => !scoreAlike(held.rules, table.rules));
  const users = [...(recall("presets") ?? []), ...copies().map(({ game }) => game)];
  const kept = [table, ...others].filter(
    (held, place) =>
      place < SPARE_TABLES || users.some(({ rules }) => scoreAlike(held.rules, rules)),
  );
  remember("tables", kept);
  return table;
}

/** @param {Record<string, unknown>} one @param {Record<string, unknown>} other */
function scoreAlike(one, other, options = recall("options")) {
  const same = (/** @type {string} */ option) =>
    isOfPlay(option, options?.[option]?.["x-group"]) || spelt(one[option]) === spelt(other[option]);
  return Object.keys({ ...one, ...other }).every(same);
}

/** What an earlier release stored has no groups. @param {string} option @param {string} [group] */
const isOfPlay = (option, group) =>
  group ? group !== "scoring" : RELEASED_RULES_OF_PLAY.includes(option);

/** A table's own rows are the same in any order, and with their dice in any. @param {unknown} value */
export function spelt(value) {
  if (!Array.isArray(value)) return value;
  const rows = value.map(({ dice, wins, points }) => `${[...dice].sort()} ${wins || points}`);
  return String(rows.sort());
}
