// A game's past, worked out from its log for a move that needs it, such as a correction or an undo.

import { Refusal } from "../api/http.js";
import { isCorrection } from "./corrections.js";
import { begin, enter } from "./history.js";
import { Unknown } from "./refusals.js";

/**
 * @import { Export, Game, LogEntry, Move } from "../api/types.js"
 * @import { KeepsOf, Sheet, State } from "./states.js"
 * @import { Snapshot } from "./referee.js"
 */

/** Beyond these, a replay would hold up the page. Each correction may play every move again. */
export const LONGEST_REPLAY = 3000;
const MOST_MOVES_PLAYED = 60_000;

/** The states of the log that was replayed last, and each entry as text. */
const cached = { states: /** @type {State[]} */ ([]), texts: /** @type {string[]} */ ([]) };

/**
 * The snapshot's game with its past.
 * @param {Snapshot} snapshot
 * @param {KeepsOf} keepsOf
 * @returns {State}
 * @throws {Unknown} unless the log leads to that game. An old game stands as it was scored.
 */
export function replayed({ game, log, sheet }, keepsOf) {
  if (!log || log.events.length > LONGEST_REPLAY) throw new Unknown();
  if (log.events.length * log.events.filter(isCorrection).length > MOST_MOVES_PLAYED)
    throw new Unknown();
  let state;
  try {
    state = lastState(game, log, keepsOf);
  } catch (error) {
    throw error instanceof Refusal ? new Unknown() : error;
  }
  if (!state || outline(state.game, state.sheet) !== outline(game, sheet)) throw new Unknown();
  const { name, counted, rematch } = game;
  return { ...state, game: { ...state.game, name, counted, rematch } };
}

/** @param {Game} game @param {Export} log @param {KeepsOf} keepsOf */
function lastState(game, { events, name, counted, rules }, keepsOf) {
  const { states, texts } = cached;
  for (const [place, entry] of events.entries()) {
    const text = JSON.stringify(place ? entry : [entry, name, counted, rules]);
    if (text === texts[place]) continue;
    states.length = texts.length = place;
    const before = states.at(-1);
    const about = { ...game, name: name ?? null, counted: counted ?? true };
    states.push(before ? enter(before, asMove(entry), keepsOf) : begin(about, entry, rules));
    texts.push(text);
  }
  return states[events.length - 1];
}

const asMove = (/** @type {LogEntry} */ entry) => /** @type {Move} */ (entry);

/** Enough of a game to tell that it was played the same way. @param {Game} game @param {Sheet} sheet */
const outline = ({ version, players, turn, final_round }, { turns, adjustments }) =>
  JSON.stringify([
    [version, final_round?.remaining],
    players.map(({ id, name, total, active }) => [id, name, total, active]),
    turn && [turn.number, turn.round, turn.player, turn.points, turn.dice_left, turn.roll],
    turns.map(({ player, outcome, points, change }) => [player, outcome, points, change]),
    adjustments.map(({ player, points }) => [player, points]),
  ]);
