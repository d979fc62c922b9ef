// What the page shows of a game: the phone's copy, with the waiting moves forecast on it.

import { Refusal } from "../api/http.js";
import { forecast, turnsFinished } from "../forecast/forecast.js";
import { copies, read } from "./copies.js";
import { knownTable } from "./rules.js";

/**
 * @import { Copy, Snapshot } from "./copies.js"
 * @import { Game, Move, Turn } from "../api/types.js"
 */

/**
 * Null if the phone cannot tell what the moves lead to. Throws what the server would refuse.
 * @param {Snapshot} from
 * @param {Move[]} moves
 * @returns {Snapshot | null}
 */
export function after({ game, log, sheet, earlier }, moves) {
  const turns = sheet.turns.slice(0, turnsFinished(game));
  /** @type {any[]} */
  const events = [...(log?.events ?? new Array(game.version))];
  const adjustments = [...sheet.adjustments];
  let position = { game, turns, earlier };
  /** @type {Game["rules"] | undefined} */
  let rules;
  let table;
  for (const move of moves) {
    const before = position.game;
    if (rules !== before.rules) table = knownTable(before.rules);
    rules = before.rules;
    const next = table && forecast(position, move, table.keeps);
    if (!next) return null;
    position = next;
    events.push({ ...move, version: next.game.version });
    const entry = move.type === "redo" ? events[(before.redoable?.version ?? 0) - 1] : move;
    if (!entry && before.redoable?.type === "adjust") return null;
    if (entry?.type === "adjust") adjustments.push(onSheet(entry, next.game));
    if (move.type === "undo" && before.undoable?.type === "adjust") adjustments.pop();
  }
  return {
    game: { ...position.game, id: game.id },
    log: log && { ...log, events },
    sheet: { turns: position.turns, adjustments },
    earlier: position.earlier,
  };
}

/** @param {Move} adjustment @param {Game} game as it leaves it */
function onSheet({ player = 0, points = 0, note }, game) {
  const total = game.players.find(({ id }) => id === player)?.total ?? 0;
  return { player, points, note: note ?? null, total, after_turn: turnsFinished(game) };
}

/** As `after`, with null for a refusal too. @param {Snapshot} from @param {Move[]} moves */
export function ifFitting(from, moves) {
  try {
    return after(from, moves);
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

/**
 * The server's game made whole with no request, if the moves lead to it as forecast.
 * @param {Snapshot} from
 * @param {Move[]} moves
 * @param {Game} game
 */
export function foreseen(from, moves, game) {
  const reached = ifFitting(from, moves);
  const same = reached?.game.version === game.version && samePlay(reached.game, game);
  return same ? { ...reached, game } : null;
}

/** With the waiting moves, as far as the phone can tell. @param {Copy} copy @returns {Snapshot} */
export function shown(copy) {
  const mine = ifFitting(copy, copy.waiting) ?? copy;
  const next = copy.next && !mine.game.turn ? read(copy.next) : null;
  if (!next?.start || next.parted) return mine;
  const closed = { rematch: next.name, undoable: null, redoable: null };
  return { ...mine, game: { ...mine.game, ...closed, allowed: ["rematch"] } };
}

/** Every game that the phone has opened, the latest used first. */
export function gamesOnPhone() {
  const games = copies().map((copy) => shown(copy).game);
  return games.filter((game, place) => games.findIndex(({ id }) => id === game.id) === place);
}

/** A version comes round again after a restore, but its time does not. @param {Game} one @param {Game} other */
export const identical = (one, other) =>
  one.version === other.version && one.updated_at === other.updated_at;

/** Where play stands. The tray is stored under it. @param {Turn} turn */
export const pointOf = (turn) =>
  [turn.number, turn.player, turn.points, turn.dice_left, turn.roll].join(" ");

/** Whether two games differ in nothing that bears on play. @param {Game} one @param {Game} other */
export const samePlay = (one, other) => playOf(one) === playOf(other);

/** @param {Game} game */
const playOf = ({ rules, players, turn, last, status }) =>
  canonical([rules, players.map(({ name, reached_at, ...player }) => player), turn, last, status]);

/** JSON that does not depend on the order of fields. @param {unknown} value */
const canonical = (value) =>
  JSON.stringify(value, (_, part) =>
    part?.constructor === Object ? Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)) : part,
  );
