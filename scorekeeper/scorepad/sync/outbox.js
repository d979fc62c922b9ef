// Keeping each copy in step with the server: sending what waits, exactly once, and taking in what
// is new.
//
// A batch of moves names the version that it follows, so it can never count twice. Whenever there
// is doubt, as after a lost reply, the two logs are compared.

import { accessTo, ensureClub, passKeysOn } from "../api/club.js";
import {
  ask,
  connection,
  idempotent,
  ignoreRefusal,
  isRefusal,
  isTemporary,
  Refusal,
  request,
} from "../api/http.js";
import { compare, part, settle, unchanged } from "./comparison.js";
import { change, changes, copies, create, find, read, save, unsent } from "./copies.js";
import { foreseen } from "./position.js";
import { serverVersion } from "./server.js";

/**
 * @import { Copy } from "./copies.js"
 * @import { Game } from "../api/types.js"
 */

const LARGEST_BATCH = 500;

/** This tab's work on each copy. @type {Map<string, Promise<void>>} */
const running = new Map();
/** The copies that have been compared since the server was last out of sight. @type {Set<string>} */
const checked = new Set();
/** The latest that a stream or a reply has said of a game. @type {Map<string, Game>} */
const heard = new Map();

connection.addEventListener("change", () => checked.clear());

/** What fails here is tried again by the next `sendAll`. @param {string} name */
export const send = (name) => run(name).catch(ignoreRefusal);

export function sendAll() {
  for (const { name } of unsent()) send(name);
}

/** Compares the copy with the server anew, and sends what waits. @param {string} name */
export function check(name) {
  checked.delete(name);
  return run(name);
}

/** For lists, which can do without the answer. @param {string} id */
export async function refreshCopy(id) {
  const copy = find(id);
  if (copy) await check(copy.name).catch(ignoreRefusal);
}

/** Takes a game from a stream or a reply, which may be late. @param {string} name @param {Game} game */
export function hear(name, game) {
  if (game.version > (heard.get(name)?.version ?? 0)) heard.set(name, game);
  return send(name);
}

/** Makes the copy of a game that is new to the phone. @param {string} id */
export async function fetchCopy(id) {
  const theirs = await serverVersion(id);
  if (!find(id)) create(id, theirs);
}

/** The copy, once the server has all of it. For a write that must come after. @param {string} name */
export async function allSent(name) {
  await run(name);
  const copy = read(name);
  if (!copy) throw new Refusal({ code: "not_found" });
  if (copy.parted || copy.start) throw new Refusal({ code: "undecided" });
  return copy;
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

/** Goes on until all is in step, the user must decide, or the server is away. @param {string} name */
function run(name) {
  const work = running.get(name) ?? Promise.resolve(name).then(takeSteps);
  running.set(name, work);
  return work;
}

/** @param {string} name */
async function takeSteps(name) {
  try {
    for (let copy = read(name); copy; copy = read(name)) {
      const [inDoubt, news] = [!checked.has(name), heard.get(name)];
      checked.add(name);
      heard.delete(name);
      if (inDoubt) await (copy.start ? begin(copy, copy.start) : look(copy));
      else if (news && news.version > (copy.parted?.theirs ?? copy).game.version)
        await look(copy, news);
      else if (copy.waiting.length && !copy.parted && !copy.start) await post(copy);
      else break;
    }
  } catch (error) {
    checked.delete(name);
    throw error;
  } finally {
    running.delete(name);
  }
}

/** @param {Copy} asked @param {Game} [news] */
async function look(asked, news) {
  const { name, game, parted } = asked;
  const theirs = await serverVersion(game.id, parted?.theirs ?? asked, news).catch((error) => {
    if (!isRefusal(error, "not_found")) throw error;
    return null;
  });
  // The phone may have been given a new key.
  if (parted && !asked.access?.score) change(name, { access: await accessTo(game.id) });
  const copy = unchanged(asked);
  if (!copy) return checked.delete(name);
  compare(copy, theirs);
  // A server that has lost play in one game may have lost others.
  if (!parted && (read(name)?.parted?.shared ?? Infinity) < game.version) {
    for (const other of copies()) if (other.entered && other.log) refreshCopy(other.name);
  }
}

/**
 * Makes a game that began on the phone.
 * @param {Copy} copy
 * @param {NonNullable<Copy["start"]>} start
 */
async function begin({ name }, { body, after }) {
  if (after) await run(after); // the game before goes first
  if (read(name)?.start?.after !== after) return checked.delete(name); // it was kept apart
  const earlier = after ? read(after) : null;
  if (earlier?.parted || earlier?.start) throw new Refusal({ code: "undecided" });
  try {
    if (after && !earlier) throw new Refusal({ code: "earlier_gone" });
    const access = earlier
      ? await accessTo(earlier.game.id)
      : { score: true, manage: true, key: await ensureClub() };
    const own = "events" in body ? "imports" : "games";
    const path = earlier ? `games/${earlier.game.id}/rematch` : own;
    const call = { method: "POST", path, body, key: access.key, headers: idempotent(name) };
    const { id } = await ask(call);
    if (earlier) {
      passKeysOn(earlier.game.id, id);
      refreshCopy(earlier.name);
    }
    const copy = read(name);
    if (!copy?.start) return; // another tab was quicker
    // With no time, so that the logs are compared from the start.
    const game = { ...copy.game, id, updated_at: "" };
    save({ ...copy, game, access, start: undefined, parted: undefined });
    checked.delete(name);
  } catch (error) {
    if (!(error instanceof Refusal) || isTemporary(error)) throw error;
    const copy = read(name);
    if (copy?.start) part(copy, { problem: error.problem, theirs: null, shared: 0 });
  }
}

/** @param {Copy} asked */
async function post(asked) {
  const { name, game, log, sheet, earlier, access } = asked;
  const batch = asked.waiting.slice(0, LARGEST_BATCH);
  const body = { moves: batch.map(asSent), expected_version: game.version };
  try {
    const path = `games/${game.id}/moves`;
    const reply = await request({ method: "POST", path, body, key: access?.key });
    const theirs = foreseen(asked, batch, reply);
    const copy = unchanged(asked);
    if (copy && theirs) return settle(copy, batch.length, theirs);
  } catch (error) {
    if (!(error instanceof Refusal) || isTemporary(error)) throw error;
    const renewed = isRefusal(error, "unauthorized", "forbidden") && (await accessTo(game.id));
    const copy = unchanged(asked);
    if (renewed && (!renewed.score || renewed.key !== access?.key))
      change(name, { access: renewed });
    else if (copy && !isRefusal(error, "stale_version", "not_found")) {
      const theirs = { game, log, sheet, earlier };
      part(copy, { problem: { index: 0, ...error.problem }, theirs, shared: game.version });
    }
  }
  checked.delete(name);
}

/** Without the versions, which may have shifted. @param {any} move */
const asSent = ({ version, undoes, redoes, dropped_from, ...move }) => move;
