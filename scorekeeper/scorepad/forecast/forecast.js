// What the server will make of a move, so that a tap shows at once and the table can play on
// without it. The server stays the referee: its answer replaces this one.
//
// This folder is the only copy of rules outside the engine, and a test holds the two together.
// What scores is not here: the server lists it, as `keeps`.

import { Refusal } from "../api/http.js";
import { filledIn } from "./implied.js";
import { adjust, newTurn, play } from "./turns.js";

/**
 * @import { Game, Move, Rules, SheetTurn } from "../api/types.js"
 * @import { Keep } from "./implied.js"
 *
 * @typedef {object} Position
 * @property {Game} game
 * @property {SheetTurn[]} turns
 * @property {Game[]} earlier the versions that an undo or a redo can go back to, oldest first
 */

const TURN_ENDINGS = ["banked", "farkle", "overshot", "forfeited", "won"];
/** Taking these back changes the sheet in ways that only the server knows. */
const REWRITES = ["correct", "remove_player"];

/** @param {Game} game */
export const turnsFinished = ({ last }) =>
  last ? last.turn - Number(!TURN_ENDINGS.includes(last.outcome)) : 0;

/**
 * @param {Position} position
 * @param {Move} move
 * @param {Keep[]} keeps every legal keep under the game's rules
 * @returns {Position | null} null where only the server can tell
 * @throws {Refusal} if the server would refuse the move
 */
export function forecast({ game, turns, earlier }, move, keeps) {
  const version = game.version + 1;
  let next;
  if (move.type === "undo") next = undo(game, earlier);
  else if (move.type === "redo") next = redo(game, earlier);
  else {
    const player = move.player ?? game.turn?.player ?? null;
    const undoable = { version, type: move.type, player };
    const played = move.type === "adjust" ? adjust(game, move) : play(game, move, keeps);
    next = played && { ...played, undoable, redoable: null };
  }
  if (!next) return null;
  // An undo may bring back other rules, whose keeps are not at hand. Its state has them already.
  const sameRules = JSON.stringify(next.rules) === JSON.stringify(game.rules);
  const after = filledIn({ ...next, version }, sameRules ? keeps : (next.turn?.keep_options ?? []));
  return { game: after, turns: sheet(turns, game, after), earlier: [...earlier, game] };
}

/**
 * @param {Pick<Game, "id" | "name" | "counted" | "open" | "created_at" | "updated_at">} about
 * @param {{ id: number, name: string }[]} seats
 * @param {Rules} rules
 */
export function newGame(about, seats, rules) {
  const blank = { total: 0, rank: 1, active: true, farkles_in_a_row: 0, reached_at: 0 };
  const unplayed = { opened: false, played: false, began: false };
  const players = seats.map(({ id, name }) => ({ id, name, ...blank, ...unplayed }));
  const [first = 0, ...others] = seats.map(({ id }) => id);
  const turn = newTurn(1, 1, first, others, rules);
  const nothing = { last: null, undoable: null, redoable: null, final_round: null, rematch: null };
  const game = { ...about, ...nothing, version: 1, rules, players, turn, allowed: [], winners: [] };
  return filledIn({ ...game, status: "playing" }, []);
}

/** @param {Game} game @param {Game[]} earlier */
function undo({ undoable, rematch }, earlier) {
  if (!undoable) throw new Refusal({ code: rematch ? "rematch_started" : "nothing_to_undo" });
  const before = earlier.find(({ version }) => version === undoable.version - 1);
  const known = before && !before.rematch && !rematch && !REWRITES.includes(undoable.type);
  return known ? { ...before, redoable: undoable } : null;
}

/** @param {Game} game @param {Game[]} earlier */
function redo({ redoable, rematch }, earlier) {
  if (!redoable) throw new Refusal({ code: "nothing_to_redo" });
  const beforeUndo = earlier.filter(({ undoable }) => undoable?.version === redoable.version).pop();
  return beforeUndo && !rematch && !REWRITES.includes(redoable.type) ? beforeUndo : null;
}

/** @param {SheetTurn[]} turns @param {Game} before @param {Game} after */
function sheet(turns, before, after) {
  const [{ turn }, { last }, finished] = [before, after, turnsFinished(after)];
  if (!turn || !last || finished <= turnsFinished(before)) {
    return turns.filter(({ number }) => number <= finished);
  }
  const { number, round, player, taken_over } = turn;
  const { outcome, points, change } = last;
  const total = after.players.find(({ id }) => id === player)?.total ?? 0;
  const line = { number, round, player, outcome, points, change, total, taken_over };
  return [...turns, /** @type {SheetTurn} */ (line)];
}
