// Starting a game or a rematch: at once on the phone, and on the server as soon as it answers.

import { now, pause, Refusal, randomKey, reachable } from "../api/http.js";
import { checkNames } from "../forecast/names.js";
import { isTurnMove, newGame, nextPlayerId } from "../forecast/referee.js";
import { addTaps, copies, create, forget, read } from "./copies.js";
import { entriesOf } from "./log.js";
import { send } from "./outbox.js";
import { rulesAfter, scoringTable } from "./rules.js";
import { shown } from "./shown.js";
import { hasPlay, OWN } from "./states.js";

/**
 * @import { Copy } from "./copies.js"
 * @import { Rules } from "../api/types.js"
 */

/** After so long without play the evening is over, and its links lead no further. */
const EVENING = 12 * 3_600_000;
/** How long a start waits for the server, whose refusal is best shown in the form. */
const WAIT_FOR_GAME = 2500;
/** A rematch has no form. It waits only so that it mostly opens under its real address. */
const WAIT_FOR_REMATCH = 1000;

export const madeUpName = () => `new-${randomKey()}`;

/** @param {string} at the time of an evening's latest play */
export const eveningIsOver = (at) => Date.parse(now()) - Date.parse(at) > EVENING;

/**
 * @param {{ players: string[], rules?: Partial<Rules> }} setup
 * @returns {Promise<string>} the game's id
 */
export async function startGame(setup) {
  const { rules } = await scoringTable(setup.rules ?? {});
  const seats = checkNames(setup.players, rules).map((name, seat) => ({ id: seat + 1, name }));
  const [name, at] = [madeUpName(), now()];
  const about = { id: name, name: null, counted: true, open: false };
  const snapshot = newGame({ ...about, created_at: at, updated_at: at }, seats, rules);
  create(name, { ...snapshot, access: OWN, start: { body: { ...setup, at } } });
  const copy = await sentWithin(name, WAIT_FOR_GAME);
  if (copy?.conflict) {
    forget(name);
    throw new Refusal(copy.conflict.problem);
  }
  return copy?.game.id ?? name;
}

/**
 * Once the evening is over this starts a new game, so that the old links do not follow it.
 * @param {Copy} copy of a finished game
 * @param {{ first?: number, rules?: Partial<Rules> }} choices
 * @returns {Promise<string>} the id of the game to go to
 */
export async function startRematch(copy, choices) {
  const finished = shown(copy);
  const { game } = finished;
  const rules = await rulesAfter(game.rules, choices.rules);
  const first = choices.first ? game.players.findIndex(({ id }) => id === choices.first) : 1;
  const rotated = [...game.players.slice(first), ...game.players.slice(0, first)];
  const seats = rotated.filter(({ active }) => active);
  const players = checkNames(
    seats.map(({ name }) => name),
    rules,
  );
  if (eveningIsOver(endOf(copy))) return startGame({ players, rules });

  const [name, at] = [madeUpName(), now()];
  const title = game.counted ? game.name : null;
  const about = { id: name, name: title, counted: true, open: game.open };
  const nextId = nextPlayerId(finished) ?? undefined;
  const snapshot = newGame({ ...about, created_at: at, updated_at: at }, seats, rules, nextId);
  const start = { after: copy.name, body: { first: seats[0]?.id, rules, at } };
  addLink(read(copy.name) ?? copy, { type: "rematch", game: name });
  create(name, { ...snapshot, access: copy.access, start });
  return (await sentWithin(name, WAIT_FOR_REMATCH))?.game.id ?? name;
}

/** The copy of the game that this one is the rematch of, if the phone has it. @param {Copy} copy */
export const gameBefore = ({ start, game }) =>
  start ? read(start.after ?? "") : copies().find((other) => other.game.rematch === game.id);

/** Whether nothing would be lost with this rematch, and the server lets the phone delete it. @param {Copy} copy */
export const mayTakeBack = (copy) =>
  Boolean(copy.access?.score && !copy.conflict && !copy.game.undoable && !hasPlay(copy)) &&
  Boolean(copy.access?.manage || copy.game.version === 1);

/** @param {Copy} rematch @param {Copy} before */
export function takeBackRematch(rematch, before) {
  addLink(before, { type: "rematch_deleted" });
  forget(rematch.name);
}

/**
 * The link waits among the game's moves, so that the server gets them all in order.
 * @param {Copy} copy
 * @param {{ type: string, game?: string }} link
 */
export function addLink({ name, game, waiting }, link) {
  addTaps(name, [{ ...link, at: now(), version: game.version + waiting.length + 1 }]);
  send(name);
}

/** When the game ended. A later correction or rename does not make the evening longer. @param {Copy} copy */
function endOf(copy) {
  const ends = entriesOf(copy).filter(
    (entry) => entry.type && (isTurnMove(entry) || entry.type === "finish"),
  );
  return ends.at(-1)?.at ?? copy.game.updated_at;
}

/** @param {string} name @param {number} milliseconds */
async function sentWithin(name, milliseconds) {
  await Promise.race([send(name), pause(reachable() ? milliseconds : 0)]);
  return read(name);
}
