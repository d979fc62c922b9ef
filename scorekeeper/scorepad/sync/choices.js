// What can be done with moves that the server will not take as they are.

import { ensureClub } from "../api/club.js";
import { ask, idempotent, isRefusal, Refusal } from "../api/http.js";
import { turnsFinished } from "../forecast/forecast.js";
import { append, change, create, forget, NO_SHEET, read, save } from "./copies.js";
import { send } from "./outbox.js";
import { confirmed, ifFitting, shown } from "./position.js";

/**
 * @import { Copy, Entered } from "./copies.js"
 * @import { Export, Game } from "../api/types.js"
 */

/**
 * The waiting moves that can follow the server's game, and the game that they make of it. They
 * begin where a turn does, if possible with the very turn that the server has come to.
 * @param {Copy} copy
 * @returns {{ moves: Entered[], game: Game } | null}
 */
export function fitting(copy) {
  const { game: theirs, problem } = copy.conflict ?? {};
  if (!theirs?.turn) return null;
  const steps = standing({ ...copy, waiting: copy.waiting.slice(0, problem?.index) });
  const places = steps.flatMap(({ before }, place) => {
    const midTurn = Boolean(before.turn?.roll || before.turn?.points);
    return place === 0 || !midTurn
      ? [{ place, same: before.turn?.number === theirs.turn?.number }]
      : [];
  });
  for (const { place } of [...places.filter(({ same }) => same), ...places]) {
    let position = { game: theirs, turns: confirmed(copy).turns, earlier: [theirs] };
    const moves = [];
    for (const { move } of steps.slice(place)) {
      const next = ifFitting(position, [move]);
      if (!next) break;
      moves.push({ ...move, version: next.game.version });
      position = next;
    }
    if (moves.length) return { moves, game: position.game };
  }
  return null;
}

/** The waiting moves that have not been undone, each with the game that it met. @param {Copy} copy */
function standing(copy) {
  let position = confirmed(copy);
  /** @type {{ move: Entered, before: Game }[][]} */
  const [made = [], undone = []] = [];
  for (const move of copy.waiting) {
    if (move.type === "undo") undone.push(...made.splice(-1));
    else if (move.type === "redo") made.push(...undone.splice(-1));
    else made.push({ move, before: position.game });
    if (move.type !== "undo" && move.type !== "redo") undone.length = 0;
    position = ifFitting(position, [move]) ?? position;
  }
  return made;
}

/** @param {Copy} copy @param {Entered[]} moves from `fitting` */
export function addFitting(copy, moves) {
  append(copy.name, moves);
  giveWay(copy, moves);
  send(copy.name);
}

/** @param {Copy} copy */
export const drop = (copy) => giveWay(copy, []);

/** Takes the server's version. @param {Copy} copy @param {Entered[]} waiting */
function giveWay(copy, waiting) {
  const game = copy.conflict?.game;
  if (!game) return forget(copy.name);
  const settled = copy.settled + copy.waiting.length;
  const dropped = { conflict: undefined, next: undefined, earlier: [], sheet: NO_SHEET };
  save({ ...copy, ...dropped, game, settled, waiting });
}

/** Makes the phone's version a new game in its club. @param {Copy} copy @returns {Promise<string>} its id */
export async function keepApart(copy) {
  const history = await historyOf(copy);
  const key = await ensureClub();
  const headers = idempotent(`${copy.name}-${copy.settled}-${copy.waiting.length}`);
  const body = history ?? paperSheet(copy);
  /** @type {Game} */
  const game = await ask({ method: "POST", path: "imports", body, key, headers });
  const { earlier, next } = copy;
  const access = { score: true, manage: true, key };
  create(game.id, game, {
    access,
    next,
    earlier: history ? earlier.map((old) => ({ ...old, id: game.id })) : [],
  });
  if (history) append(game.id, copy.waiting);
  const rematch = next ? read(next) : null;
  if (rematch?.start) change(rematch.name, { start: { ...rematch.start, after: game.id } });
  drop(copy);
  send(game.id);
  return game.id;
}

/** The log up to the waiting moves, unless the server has lost it. @param {Copy} copy */
async function historyOf({ game }) {
  if (game.version === 1) return beginning(game);
  /** @type {Export | null} */
  const file = await ask({ path: `games/${game.id}/export` }).catch((error) => {
    if (!isRefusal(error, "not_found")) throw error;
  });
  const events = file?.events.slice(0, game.version);
  return events?.[game.version - 1]?.at === game.updated_at ? { ...file, events } : null;
}

/** An export of the game with nothing played. @param {Game} game */
function beginning({ name, counted, rules, players, created_at: at }) {
  const seats = players.map(({ id, name }) => ({ id, name }));
  return {
    format_version: 2,
    name,
    counted,
    rules,
    events: [{ version: 1, type: "create", at, players: seats }],
  };
}

/** An export that holds the sheet alone: each finished turn's points, and the adjustments. @param {Copy} copy */
function paperSheet(copy) {
  const { game, turns } = shown(copy);
  if (turns.length < turnsFinished(game)) throw new Refusal({ code: "sheet_incomplete" });
  const file = beginning({ ...game, rules: { ...game.rules, require_dice: false } });
  const adjustedAfter = (/** @type {number} */ number) =>
    copy.sheet.adjustments
      .filter(({ after_turn }) => after_turn === number)
      .map(({ player, points, note }) => ({ type: "adjust", player, points, note }));
  const entries = turns.flatMap(({ number, player, outcome, points }) => [
    { type: "declare_turn", player, points: ["banked", "overshot"].includes(outcome) ? points : 0 },
    ...adjustedAfter(number),
  ]);
  const events = [...file.events, ...adjustedAfter(0), ...entries];
  return {
    ...file,
    events: events.map((entry, place) => ({ ...entry, version: place + 1, at: game.created_at })),
  };
}
