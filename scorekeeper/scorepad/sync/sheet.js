// Keeping a copy's turns and adjustments up with its game, by fetching only what is new.

import { allOf, request } from "../api/http.js";
import { turnsFinished } from "../forecast/forecast.js";
import { NO_SHEET, read, save } from "./copies.js";

/**
 * @import { Copy } from "./copies.js"
 * @import { FinishedTurn, LogEntry } from "../api/types.js"
 */

/** @param {Copy} copy */
export const sheetLags = ({ sheet, game, start }) =>
  !start && (sheet.version !== game.version || sheet.turns.length < turnsFinished(game));

/**
 * @param {Copy} copy
 * @param {boolean} unbroken the page has followed the game since the sheet was made
 */
export async function catchUp(copy, unbroken) {
  const { game, name } = copy;
  const list = (/** @type {string} */ what) => allOf(`games/${game.id}/${what}`, null, request);
  const stale = await staleParts(copy, unbroken);
  const turns = stale.turns ? [] : copy.sheet.turns.slice(0, turnsFinished(game));
  if (turns.length < turnsFinished(game)) {
    /** @type {FinishedTurn[]} */
    const more = await list(`turns?after=${turns.length}`);
    turns.push(...more.slice(0, turnsFinished(game) - turns.length).map(onSheet));
  }
  const adjustments = stale.adjustments ? await list("adjustments") : copy.sheet.adjustments;
  const latest = read(name);
  const sheet = { version: game.version, at: game.updated_at, turns, adjustments };
  if (latest?.sheet.at !== copy.sheet.at) return;
  save({ ...latest, sheet, ...(stale.restored && { earlier: [] }) });
}

/** @param {FinishedTurn} turn */
const onSheet = ({ number, round, player, outcome, points, change, total, taken_over }) => ({
  ...{ number, round, player, outcome },
  ...{ points, change, total, taken_over },
});

/**
 * Which of the lists must be read from the start.
 * @param {Copy} copy
 * @param {boolean} unbroken
 * @returns {Promise<{ turns: boolean, adjustments: boolean, restored?: boolean }>}
 */
async function staleParts({ game, sheet }, unbroken) {
  const steps = game.version - sheet.version;
  if (game.version === 1 || steps === 0) return { turns: false, adjustments: false };
  if (sheet.version === NO_SHEET.version || steps < 0) return { turns: true, adjustments: true };
  /** @type {(string | undefined)[]} */
  let types;
  let rewritten;
  if (steps === 1 && unbroken) {
    // What was entered, undone or redone is one of these two.
    types = [game.undoable?.type, game.redoable?.type];
    rewritten = types.includes("correct");
  } else {
    /** @type {LogEntry[]} */
    const [first, ...since] = await allOf(
      `games/${game.id}/events?after=${sheet.version - 1}`,
      null,
      request,
    );
    if (first?.at !== sheet.at) return { turns: true, adjustments: true, restored: true };
    types = since.map(({ type }) => type);
    rewritten = since.some((entry) => rewrites(entry, since));
  }
  const adjusted = types.includes("adjust") || types.includes("remove_player");
  return { turns: rewritten, adjustments: rewritten || adjusted };
}

/** @param {LogEntry} entry @param {LogEntry[]} since what the sheet has yet to take in */
function rewrites({ type, undoes, redoes }, since) {
  const target = undoes ?? redoes;
  return (
    type === "correct" || (target !== undefined && !since.some(({ version }) => version === target))
  );
}
