// Correcting, inserting or removing a turn, and playing all that came after it again. The engine's
// are farkle/corrections.py and farkle/script.py.

import { Refusal } from "../api/http.js";
import { turnsFinished } from "./implied.js";
import { checkNamesDiffer } from "./names.js";
import { invalid, refusal, Unknown } from "./refusals.js";
import { playing } from "./seats.js";
import { endsTurn, stepped } from "./states.js";
import { finishEarly, TABLE_MOVES, withPlayerChanged } from "./table.js";
import { declareTurn, isScore, play } from "./turns.js";

/**
 * @import { Game, Move } from "../api/types.js"
 * @import { KeepsOf, ScriptedMove, State, Step } from "./states.js"
 */

/** @param {{ type: string }} move */
export const isCorrection = ({ type }) => ["correct", "insert_turn", "remove_turn"].includes(type);

/** How many turns a move adds to the sheet by mending it: 1, -1 or 0. @param {{ type: string }} move */
export const turnsAdded = ({ type }) =>
  Number(type === "insert_turn") - Number(type === "remove_turn");

/**
 * @param {State} present
 * @param {Move} move
 * @param {KeepsOf} keepsOf
 * @returns {[Move, State]} the move as it is logged, and what it leads to
 */
export function correct(present, move, keepsOf) {
  const number = move.turn ?? move.before ?? 0;
  checkTurnExists(present.game, move, number);
  if (!present.hasPast) throw new Unknown();
  const version = present.game.version + 1;
  const steps = stepsSince(present, number);
  const standing = steps.filter(({ implied }) => !implied);
  const [earlier, later] = amended(standing, move, version);
  const shiftedAt = move.type === "correct" ? (present.shiftedAt ?? 0) : version;
  /** @type {State} */
  let state = { ...(steps[0]?.before ?? present), shiftedAt };

  /** Gives the version from which the play was dropped, if any was. @param {ScriptedMove[]} part */
  function playAgain(part, mayDrop = false) {
    for (const scripted of part) {
      try {
        state = stepped(state, scripted, judged(state, scripted, keepsOf));
      } catch (error) {
        if (!(error instanceof Refusal) || scripted.version === version) throw error;
        if (mayDrop) return scripted.origin;
        const lost = turnsFinished(present.game) + turnsAdded(move) - turnsFinished(state.game);
        throw conflict(standing, scripted, error, lost);
      }
    }
  }

  playAgain(earlier);
  const { player } = playing(state.game, move.type === "insert_turn" ? move.player : 0).turn;
  const own = (/** @type {ScriptedMove} */ one) =>
    one.version === version ? { ...one, move: { ...one.move, player } } : one;
  const dropped_from = playAgain(later.map(own), move.drop_later);

  const staysFinished = move.finish || present.game.rematch || standing.length < steps.length;
  const finish = Boolean(state.game.turn && !present.game.turn && staysFinished);
  if (finish) {
    const end = { move: { type: "finish" }, version, origin: version, endsTurn: false };
    state = stepped(state, { ...end, implied: true }, finishEarly(state.game));
  }
  const game = namedAs(present.game, state.game);
  return [
    { ...move, player, dropped_from, finish },
    { ...state, game },
  ];
}

/** @param {Game} game @param {Move} move @param {number} number */
function checkTurnExists(game, { type, points = 0 }, number) {
  if (!isScore(points)) throw invalid("/points");
  const finished = turnsFinished(game);
  if (number < 1 || number > finished + Number(type === "insert_turn")) throw refusal("not_found");
  if (number > finished && !game.turn && game.last?.outcome === "forfeited")
    throw refusal("game_finished");
}

/** Oldest first, from the end of the turn before that one. @param {State} state @param {number} number */
function stepsSince(state, number) {
  const steps = [];
  for (let { step } = state; step; step = step.before.step) {
    if (turnsFinished(step.before.game) + 1 < number) break;
    steps.push(step);
  }
  return steps.reverse();
}

/**
 * The moves that come before the correction, and those from it on.
 * @param {Step[]} steps from the turn that it names
 * @param {Move} move
 * @param {number} version
 * @returns {[ScriptedMove[], ScriptedMove[]]}
 */
function amended(steps, { type, points }, version) {
  const ending = steps.find((step) => step.endsTurn);
  const length = ending ? steps.indexOf(ending) + 1 : steps.length;
  const [turn, later] = [steps.slice(0, length), steps.slice(length)];
  const ofTable = (/** @type {Step} */ { move }) => move.type in TABLE_MOVES;
  const firstPlay = turn.findIndex((step) => !ofTable(step) || step.move.type === "finish");
  const start = firstPlay < 0 ? length : firstPlay;
  const whole = { move: { type: "whole_turn", points }, version, origin: version, endsTurn: true };
  if (type === "insert_turn") return [steps.slice(0, start), [whole, ...steps.slice(start)]];

  // What the table did during the turn stands, and a forfeit now comes after it.
  const kept = turn.filter((step) => ofTable(step) && step !== ending);
  if (ending && ofTable(ending)) later.unshift({ ...ending, endsTurn: false, mayFollowEnd: true });
  if (type === "remove_turn") return [kept.slice(0, start), [...kept.slice(start), ...later]];
  const { origin = version, diceOffered } = ending ?? {};
  return [kept, [{ ...whole, origin, diceOffered }, ...later]];
}

/** @param {State} state @param {ScriptedMove} scripted @param {KeepsOf} keepsOf */
function judged({ game, shiftedAt = 0 }, scripted, keepsOf) {
  const { move } = scripted;
  // Play from before an insertion or a removal is no longer held to its player.
  const player = scripted.version < shiftedAt ? undefined : move.player;
  const atTable = TABLE_MOVES[move.type];
  let after = game;
  if (move.type === "whole_turn")
    after = declareTurn(playing(game, player), move.points ?? 0, scripted.diceOffered);
  else if (!atTable) after = play(game, { ...move, player }, keepsOf(game.rules));
  else if (game.turn || !scripted.mayFollowEnd) after = atTable(game, move);
  else if (move.type === "change_player") after = withPlayerChanged(game, move);
  if (endsTurn(game, after) !== scripted.endsTurn) throw refusal("forfeit_moved");
  return after;
}

/**
 * Names the refused move by its turn and player on the sheet as it stands.
 * @param {Step[]} steps
 * @param {ScriptedMove} refused
 * @param {Refusal} cause
 * @param {number} turns_dropped
 */
function conflict(steps, { move, version }, cause, turns_dropped) {
  const upToIt = steps.slice(0, steps.findIndex((step) => step.version === version) + 1);
  const turn = upToIt.flatMap(({ before }) => before.game.turn ?? []).at(-1);
  const player = (move.type in TABLE_MOVES && move.player) || turn?.player;
  const where = { version, turn: turn?.number, round: turn?.round, player };
  return refusal("correction_conflict", { ...where, turns_dropped, cause: cause.problem.code });
}

/** Names and `counted` stay even where the play around them is dropped. @param {Game} present @param {Game} game */
function namedAs(present, game) {
  const names = new Map(present.players.map(({ id, name }) => [id, name]));
  const players = game.players.map((one) => ({ ...one, name: names.get(one.id) ?? one.name }));
  checkNamesDiffer(players);
  return { ...game, players, name: present.name, counted: present.counted };
}
