// The one way into a game: a move gives a new state, or a refusal. The engine's is
// farkle/history.py.

import { correct, isCorrection } from "./corrections.js";
import { checkNamesDiffer } from "./names.js";
import { refusal, Unknown } from "./refusals.js";
import { newTurn, playing } from "./seats.js";
import { endsTurn, stepped } from "./states.js";
import { newPlayer, TABLE_MOVES } from "./table.js";
import { isTurnMove, play } from "./turns.js";

/**
 * @import { Game, LogEntry, Move, Rules } from "../api/types.js"
 * @import { LastWithOffer } from "./seats.js"
 * @import { KeepsOf, State } from "./states.js"
 * @typedef {Pick<Game, "id" | "name" | "counted" | "open" | "created_at" | "updated_at">} About
 */

/** @param {About} about @param {LogEntry} entry the log's first @param {Rules} rules @returns {State} */
export function begin(about, entry, rules) {
  const players = (entry.players ?? []).map(newPlayer);
  const [first = 0, ...others] = players.map(({ id }) => id);
  const turn = newTurn(1, 1, first, others, rules);
  const nothing = { last: null, undoable: null, redoable: null, final_round: null, rematch: null };
  const begun = { ...about, ...nothing, version: 1, entry, rules, players, turn };
  /** @type {Game} */
  const game = { ...begun, status: "playing", allowed: [], winners: [] };
  return { game, sheet: { turns: [], adjustments: [] }, hasPast: true };
}

/**
 * @param {State} present
 * @param {Move} move
 * @param {KeepsOf} keepsOf
 * @returns {State} whose game has the move as its `entry`, filled in as the server logs it
 */
export function enter(present, move, keepsOf) {
  const version = present.game.version + 1;
  const [accepted, next] = judge(present, move, keepsOf);
  const logged = Object.entries({ ...accepted, version }).filter(
    ([field, value]) => (value ?? null) !== null && (value || !FLAGS.includes(field)),
  );
  const entry = /** @type {LogEntry} */ (Object.fromEntries(logged));
  // Going back in a game does not take its rematch away.
  const rematch = isLink(move) ? (entry.game ?? null) : present.game.rematch;
  return { ...next, game: { ...next.game, version, entry, rematch } };
}

/** What an undo would take back, if one would be accepted. @param {State} state */
export const undoable = ({ game, undo }) =>
  game.rematch && undo?.game.turn ? null : game.undoable;

/** The log leaves these out when they are false. */
const FLAGS = ["bank", "drop_later", "finish"];

/** An entry that links the game to its rematch, or unlinks it. It is no move of a batch. @param {{ type: string }} entry */
export const isLink = ({ type }) => type === "rematch" || type === "rematch_deleted";

/** @param {State} present @param {Move} move @param {KeepsOf} keepsOf @returns {[Move, State]} */
function judge(present, move, keepsOf) {
  if (move.type === "undo") return undo(present, move);
  if (move.type === "redo") return redo(present, move);
  if (isLink(move)) {
    if (!present.hasPast) throw new Unknown(); // it decides what can still be undone
    return [move, { ...present, game: { ...present.game, redoable: null } }];
  }
  const [accepted, next] = (isCorrection(move) ? correct : playOn)(present, move, keepsOf);
  const { type, player = null } = accepted;
  const game = { ...next.game, undoable: { version: present.game.version + 1, type, player } };
  return [accepted, { ...next, game: { ...game, redoable: null }, undo: present }];
}

/** @param {State} present @param {Move} move @param {KeepsOf} keepsOf @returns {[Move, State]} */
function playOn(present, move, keepsOf) {
  const { game } = present;
  let [accepted, after] = [move, TABLE_MOVES[move.type]?.(game, move)];
  if (isTurnMove(move)) {
    after = play(game, move, keepsOf(game.rules));
    const keep = (move.type === "roll" && after.last?.keep) || undefined;
    accepted = { ...move, keep, keep_best: undefined, player: game.turn?.player };
  }
  if (!after) throw new Unknown();
  if (move.name && move.type !== "change_game") checkNamesDiffer(after.players);
  if (move.rules) accepted = { ...move, rules: after.rules };
  const version = game.version + 1;
  const diceOffered = /** @type {LastWithOffer | null} */ (after.last)?.dice_offered;
  const scripted = { move: accepted, version, origin: version, diceOffered };
  return [accepted, stepped(present, { ...scripted, endsTurn: endsTurn(game, after) }, after)];
}

/** @param {State} present @param {Move} move @returns {[Move, State]} */
function undo(present, move) {
  const [taken, earlier] = [undoable(present), present.undo];
  if (!taken) throw refusal(present.game.rematch ? "rematch_started" : "nothing_to_undo");
  if (!earlier) throw new Unknown();
  if (move.player && move.player !== taken.player) playing(present.game, move.player);
  return [
    { ...move, undoes: taken.version, player: taken.player ?? undefined },
    { ...earlier, game: { ...earlier.game, redoable: taken }, redo: present },
  ];
}

/** @param {State} present @param {Move} move @returns {[Move, State]} */
function redo(present, move) {
  const taken = present.game.redoable;
  if (!taken) throw refusal("nothing_to_redo");
  if (!present.redo) throw new Unknown();
  return [{ ...move, redoes: taken.version, player: taken.player ?? undefined }, present.redo];
}
