// Sending the moves that wait, exactly once, and keeping each copy in step with the server.
//
// A batch names the version that it follows, so it can never count twice. After a lost reply, or
// when another tab was quicker, the game's log shows which of the moves are already in.

import { accessTo, ensureClub, passKeysOn } from "../api/club.js";
import {
  allOf,
  ask,
  backOff,
  connection,
  idempotent,
  isRefusal,
  isTemporary,
  needsServer,
  pause,
  Refusal,
  reachable,
  request,
} from "../api/http.js";
import { change, changes, find, forget, isUnsent, NO_SHEET, read, save, unsent } from "./copies.js";
import { confirmed, ifFitting, samePlay } from "./position.js";

/**
 * @import { Copy, Entered } from "./copies.js"
 * @import { Game, LogEntry, Problem } from "../api/types.js"
 */

const LARGEST_BATCH = 500;
const LONGEST_WAIT = 10_000;
const UNDOS_IN_REACH = 30;

/** The copies that this tab is sending. @type {Set<string>} */
const sending = new Set();
/** The copies known to match the server, which may be restored during an outage. @type {Set<string>} */
const checked = new Set();
/** What the server said of a game while its moves were on their way. @type {Map<string, Game>} */
const putOff = new Map();

connection.addEventListener("change", () => checked.clear());

export function sendAll() {
  for (const { name } of unsent()) send(name);
}

/** @param {() => void} listener called when what waited has gone in @param {AbortSignal} leaving */
export function whenSent(listener, leaving) {
  let waiting = unsent().length;
  const count = () => {
    const before = waiting;
    waiting = unsent().length;
    if (waiting < before) listener();
  };
  changes.addEventListener("change", count, { signal: leaving });
}

/** Goes on until nothing waits, or the user must decide. @param {string} name */
export async function send(name) {
  if (sending.has(name)) return;
  sending.add(name);
  try {
    let failures = 0;
    for (let copy = read(name); copy && isUnsent(copy) && !copy.conflict; copy = read(name)) {
      try {
        if (copy.start) await begin(copy, copy.start);
        else if (!checked.has(name)) await compare(copy);
        else {
          await post(copy);
          failures = 0;
        }
      } catch (error) {
        checked.delete(name);
        if (isTemporary(error)) await backOff(++failures, error);
        else if (error instanceof Refusal) stop(copy, error.problem, null);
        else throw error;
      }
    }
  } finally {
    sending.delete(name);
  }
  const game = putOff.get(name);
  if (putOff.delete(name) && game) hear(name, game);
}

/** The copy, once the server has all of it. For a write that must come after. @param {string} name */
export async function allSent(name) {
  for (const giveUp = performance.now() + LONGEST_WAIT; ; await pause(50)) {
    const copy = read(name);
    if (!copy) throw new Refusal({ code: "not_found" });
    if (!isUnsent(copy)) return copy;
    if (copy.conflict) throw new Refusal({ code: "undecided" });
    if (!reachable() || performance.now() > giveUp) throw needsServer();
  }
}

/** Takes a game from a stream or a reply, which may be late. @param {string} name @param {Game} game */
export function hear(name, game) {
  const copy = read(name);
  if (!copy) return;
  if (copy.conflict) {
    const theirs = copy.conflict.game;
    if (theirs && game.version > theirs.version) stop(copy, copy.conflict.problem, game);
  } else if (isUnsent(copy)) {
    if (game.version > (putOff.get(name)?.version ?? 0)) putOff.set(name, game);
  } else if (game.version > copy.game.version) settle(copy, 0, game);
}

/**
 * Reads a game anew. Its answer holds even if it is older than the copy: that is a restore.
 * @param {string} id
 * @returns {Promise<Game>}
 */
export async function refresh(id) {
  const before = find(id);
  const game = await request({ path: `games/${id}` }).catch((error) => {
    const copy = find(id);
    if (isRefusal(error, "not_found") && copy && !isUnsent(copy)) forget(copy.name);
    throw error;
  });
  const copy = find(id);
  if (!copy) return game;
  if (isUnsent(copy) || !before || !identical(before.game, copy.game)) hear(copy.name, game);
  else {
    if (!identical(game, copy.game)) settle(copy, 0, game);
    checked.add(copy.name);
  }
  return game;
}

/** For lists, which can do without the answer. @param {string} id */
export async function refreshCopy(id) {
  if (!find(id)?.start) await refresh(id).catch(() => {});
}

/** @param {Game} one @param {Game} other */
export const identical = (one, other) =>
  one.version === other.version && one.updated_at === other.updated_at;

/**
 * Makes a game that began on the phone.
 * @param {Copy} copy
 * @param {NonNullable<Copy["start"]>} start
 */
async function begin({ name }, { body, after }) {
  const earlier = after ? read(after) : null;
  if (after && !earlier) throw new Refusal({ code: "not_found" });
  if (earlier && isUnsent(earlier)) throw new Refusal({ code: "needs_server" }); // it goes first
  const path = earlier ? `games/${earlier.game.id}/rematch` : "games";
  const key = earlier ? (earlier.access?.key ?? null) : await ensureClub();
  /** @type {Game} */
  const game = await request({ method: "POST", path, body, key, headers: idempotent(name) });
  const copy = read(name);
  if (!copy?.start) return; // another tab was quicker
  if (earlier) {
    passKeysOn(earlier.game.id, game.id);
    if (read(earlier.name)?.next) change(earlier.name, { next: game.id });
    refreshCopy(earlier.game.id);
  }
  // Another phone may have started this rematch, and played in it.
  const untouched = game.version === 1;
  const first = { ...copy.game, id: game.id, updated_at: game.created_at };
  const access = earlier?.access ?? { score: true, manage: true, key };
  save({ ...copy, start: undefined, access, game: untouched ? game : first });
  if (untouched && samePlay(game, copy.game)) checked.add(name);
}

/** @param {Copy} copy */
async function post(copy) {
  const { name, game, waiting, access } = copy;
  const moves = waiting.slice(0, LARGEST_BATCH).map(asSent);
  const call = { method: "POST", path: `games/${game.id}/moves`, key: access?.key };
  try {
    const reply = await request({ ...call, body: { moves, expected_version: game.version } });
    const latest = unchanged(copy);
    if (latest) settle(latest, moves.length, reply);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    checked.delete(name);
    if (isRefusal(error, "stale_version")) return;
    if (isRefusal(error, "unauthorized", "forbidden")) {
      const renewed = await accessTo(game.id);
      change(name, { access: renewed });
      if (renewed.score && renewed.key !== access?.key) return;
    }
    stop(copy, error.problem, await request({ path: `games/${game.id}` }));
  }
}

/** @param {Entered} move */
const asSent = ({ version, ...move }) => move;

/** Finds out what has happened on the server since the copy was made. @param {Copy} asked */
async function compare(asked) {
  const { id, version, updated_at } = asked.game;
  /** @type {Game} */
  const game = await ask({ path: `games/${id}` });
  /** @type {LogEntry[]} */
  const log = identical(game, asked.game)
    ? []
    : await allOf(`games/${id}/events?after=${version - 1}`, null, ask);
  const copy = unchanged(asked);
  if (!copy) return;
  checked.add(copy.name);
  if (identical(game, copy.game)) return;

  const [first, ...since] = log.filter((entry) => entry.version <= game.version);
  const restored = first?.at !== updated_at;
  const differs = copy.waiting.findIndex(
    (move, place) => restored || !sameMove(move, since[place]),
  );
  const arrived = differs < 0 ? copy.waiting.length : differs;
  const rest = copy.waiting.slice(arrived);
  const reached = ifFitting(confirmed(copy), copy.waiting.slice(0, arrived))?.game ?? copy.game;
  const onlyOurs = !restored && since.length === arrived;
  if (!rest.length || onlyOurs || (samePlay(reached, game) && !reachesBack(rest))) {
    return settle(restored ? { ...copy, sheet: NO_SHEET, earlier: [] } : copy, arrived, game);
  }
  const at = since[arrived - 1]?.at;
  if (at) settle(copy, arrived, { ...reached, updated_at: at });
  stop(read(copy.name) ?? copy, { code: restored ? "restored" : "played_elsewhere" }, game);
}

/** @param {Entered} move @param {LogEntry | undefined} entry */
function sameMove(move, entry) {
  /** @param {Partial<Entered | LogEntry> & Record<string, any>} made */
  const text = ({ type, dice, keep, bank, points }) =>
    JSON.stringify([type, dice, keep ?? null, Boolean(bank), points]);
  return entry !== undefined && text(move) === text(entry);
}

/** Whether any of the moves undoes or redoes something from before them. @param {Entered[]} moves */
function reachesBack(moves) {
  let [standing, undone] = [0, 0];
  return moves.some(({ type }) => {
    standing += type === "undo" ? -1 : 1;
    undone = type === "undo" ? undone + 1 : type === "redo" ? undone - 1 : 0;
    return standing < 0 || undone < 0;
  });
}

/** The copy as it is now, unless another tab has dealt with it meanwhile. @param {Copy} copy */
function unchanged({ name, settled, game }) {
  const copy = read(name);
  return copy?.settled === settled && identical(copy.game, game) ? copy : null;
}

/**
 * Takes the server's game, which holds the first `count` of the waiting moves.
 * @param {Copy} copy
 * @param {number} count
 * @param {Game} game
 */
function settle(copy, count, game) {
  const reached = ifFitting(confirmed(copy), copy.waiting.slice(0, count)) ?? confirmed(copy);
  let { sheet } = copy;
  let earlier = [...reached.earlier, reached.game].filter(({ version }) => version < game.version);
  const foreseen =
    count > 0 && reached.game.version === game.version && samePlay(reached.game, game);
  if (game.version <= copy.game.version && !identical(game, copy.game)) {
    [sheet, earlier] = [NO_SHEET, []];
  } else if (foreseen && sheet.version === copy.game.version) {
    sheet = { ...sheet, version: game.version, at: game.updated_at, turns: reached.turns };
  }
  const waiting = copy.waiting.slice(count);
  earlier = earlier.slice(-UNDOS_IN_REACH - waiting.length);
  const next = game.rematch ? undefined : copy.next;
  save({ ...copy, game, earlier, sheet, next, settled: copy.settled + count, waiting });
}

/** Leaves the moves for the user to decide on. @param {Copy} asked @param {Problem} problem @param {Game | null} game */
function stop(asked, problem, game) {
  const copy = unchanged(asked);
  if (copy) save({ ...copy, conflict: { problem, game } });
}
