// Keeping each copy in step with the server: sending what waits, exactly once, and taking in what
// is new.
//
// Every write names the version that it follows, so it can never count twice. Whenever there is
// doubt, as after a lost reply, the two logs are compared before anything more is sent.

import { accessTo, ensureClub, passKeysOn } from "../api/club.js";
import {
  ask,
  connection,
  idempotent,
  ignoreRefusal,
  isRefusal,
  isTemporary,
  now,
  Refusal,
  request,
} from "../api/http.js";
import { isLink } from "../forecast/referee.js";
import { change, earlierOf, read, update } from "./copies.js";
import { identical } from "./game.js";
import { asMove, entriesOf, sharedEntries } from "./log.js";
import { alreadyMade, serverVersion } from "./server.js";
import { foreseen } from "./shown.js";
import {
  afterAcceptance,
  afterComparison,
  afterCreation,
  afterRefusal,
  hasPlay,
  OWN,
  stateOf,
} from "./states.js";

/**
 * @import { Copy } from "./copies.js"
 * @import { Game } from "../api/types.js"
 */

const LARGEST_BATCH = 500;
/** Well within the day for which the server remembers an Idempotency-Key. */
const SURELY_REMEMBERED = 3_600_000;

/**
 * What this tab is doing for a copy.
 * @typedef {object} Task
 * @property {boolean} inDoubt whether the server may have something else than the copy says
 * @property {Game} [news] the latest game that a stream or a reply has brought
 * @property {Promise<void>} [running]
 */

/** @type {Map<string, Task>} */
const tasks = new Map();

connection.addEventListener("change", () => {
  for (const task of tasks.values()) task.inDoubt = true;
});

/** @param {string} name */
function taskOf(name) {
  const task = tasks.get(name) ?? { inDoubt: true };
  tasks.set(name, task);
  return task;
}

/** Sends what waits. What fails is tried again in the background. @param {string} name */
export const send = (name) => run(name).catch(ignoreRefusal);

/** Compares the copy with the server anew, and sends what waits. @param {string} name */
export function check(name) {
  taskOf(name).inDoubt = true;
  return run(name);
}

/** Takes in a game from a stream or a reply, which may be late. @param {string} name @param {Game} game */
export function receive(name, game) {
  const task = taskOf(name);
  if (game.version > (task.news?.version ?? 0)) task.news = game;
  return send(name);
}

/** The copy, once the server has all of it. For a request that must come after. @param {string} name */
export async function allSent(name) {
  await run(name);
  const copy = read(name);
  if (!copy) throw new Refusal({ code: "not_found" });
  if (copy.conflict || copy.start) throw new Refusal({ code: "undecided" });
  return copy;
}

/** Goes on until the copy is in step or parted, or the server is away. @param {string} name */
function run(name) {
  const task = taskOf(name);
  task.running ??= Promise.resolve().then(() => takeSteps(name, task));
  return task.running;
}

/** @param {string} name @param {Task} task */
async function takeSteps(name, task) {
  try {
    for (let copy = read(name); copy; copy = read(name)) {
      const { inDoubt, news } = task;
      [task.inDoubt, task.news] = [false, undefined];
      const known = copy.conflict?.theirs ?? copy;
      if (inDoubt) await (copy.start ? createOnServer(copy) : compare(copy));
      else if (news && news.version > known.game.version) await compare(copy, news);
      else if (stateOf(copy) === "ahead") await sendWaiting(copy);
      else break;
    }
  } catch (error) {
    task.inDoubt = true;
    throw error;
  } finally {
    task.running = undefined;
  }
}

/**
 * Stores what an answer makes of a copy. If another tab or the user has dealt with the copy since
 * the server was asked, the answer is of no use, and the copy is compared anew.
 * @param {Copy} asked
 * @param {(copy: Copy) => Copy | null} next
 */
function apply(asked, next) {
  update(asked.name, (copy) => {
    const waiting = copy.waiting.slice(0, asked.waiting.length);
    const same = (/** @type {unknown[]} */ ...two) =>
      JSON.stringify(two[0]) === JSON.stringify(two[1]);
    if (
      identical(copy.game, asked.game) &&
      same(copy.start, asked.start) &&
      same(waiting, asked.waiting)
    )
      return next(copy);
    taskOf(asked.name).inDoubt = true;
    return copy;
  });
}

/** @param {Copy} asked @param {Game} [news] */
async function compare(asked, news) {
  const { name, game, conflict, access } = asked;
  const theirs = await serverVersion(game.id, conflict?.theirs ?? asked, news).catch((error) => {
    if (!isRefusal(error, "not_found")) throw error;
    return null;
  });
  // A lost rematch is asked about after its own game, so what that has lost must be known first.
  const earlier = !theirs && earlierOf(asked);
  if (earlier) await check(earlier.name);
  // What the user is told depends on whether the phone's key still scores, or scores again.
  const lacksMine = theirs && sharedEntries(asked, theirs) < entriesOf(asked).length;
  if (lacksMine && !(access?.score && identical(game, theirs.game)))
    change(name, { access: await accessTo(game.id) });
  apply(asked, (copy) => afterComparison(copy, theirs));
}

/** @param {Copy} asked */
async function sendWaiting(asked) {
  const { name, game, waiting, access } = asked;
  const firstLink = waiting.findIndex(isLink);
  try {
    if (firstLink === 0) await sendLink(asked);
    else
      await sendBatch(asked, Math.min(firstLink < 0 ? waiting.length : firstLink, LARGEST_BATCH));
  } catch (error) {
    if (!(error instanceof Refusal) || isTemporary(error)) throw error;
    taskOf(name).inDoubt = true;
    const { code, index } = error.problem;
    if (code === "stale_version" || (code === "not_found" && index === undefined)) return;
    // The phone may have another key by now, as when its club has been merged into another.
    const renewed = isRefusal(error, "unauthorized", "forbidden") && (await accessTo(game.id));
    if (renewed && (!renewed.score || renewed.key !== access?.key))
      change(name, { access: renewed });
    else apply(asked, (copy) => afterRefusal(copy, error.problem));
  }
}

/** @param {Copy} asked @param {number} count */
async function sendBatch(asked, count) {
  const { name, game, access } = asked;
  const batch = asked.waiting.slice(0, count);
  const body = { moves: batch.map(asMove), expected_version: game.version };
  const path = `games/${game.id}/moves`;
  const reply = await request({ method: "POST", path, body, key: access?.key });
  const theirs = foreseen(asked, batch, reply);
  if (theirs) apply(asked, (copy) => afterAcceptance(copy, count, theirs));
  else taskOf(name).inDoubt = true;
}

/** Starts the game's rematch, or takes it back. The comparison that follows finds the entry. @param {Copy} asked */
async function sendLink(asked) {
  const { name, game, waiting, access } = asked;
  const [link, next] = waiting;
  const starts = link?.type === "rematch";
  // A rematch that was taken back before it was sent never reaches the server.
  const needless =
    starts && next?.type === "rematch_deleted" ? 2 : Number(starts === Boolean(game.rematch));
  if (needless) return apply(asked, (copy) => afterAcceptance(copy, needless, copy));
  const key = access?.key;
  if (starts) {
    const body = { ...read(link.game ?? "")?.start?.body, expected_version: game.version };
    await request({ method: "POST", path: `games/${game.id}/rematch`, body, key });
  } else {
    const path = `games/${game.rematch}`;
    const { version, undoable, turn } = await request({ path });
    if (undoable || !turn) throw new Refusal({ code: "rematch_played" });
    await request({ method: "DELETE", path, body: { expected_version: version }, key });
  }
  taskOf(name).inDoubt = true;
}

/** Finds or makes the game of a copy that began on the phone. @param {Copy} asked */
async function createOnServer(asked) {
  const before = asked.start?.after;
  try {
    const { theirs, access } = await (before ? findRematch(asked, before) : makeGame(asked));
    apply(asked, (copy) => afterCreation(copy, theirs, access));
  } catch (error) {
    if (!(error instanceof Refusal) || isTemporary(error) || isRefusal(error, "undecided"))
      throw error;
    apply(asked, (copy) => (before && !hasPlay(copy) ? null : afterRefusal(copy, error.problem)));
  }
}

/** A rematch is started by the outbox of the game before it. @param {Copy} copy @param {string} before */
async function findRematch({ name }, before) {
  await run(before);
  const earlier = read(before);
  if (!earlier) throw new Refusal({ code: "earlier_gone" });
  if (earlier.waiting.some(({ game }) => game === name)) throw new Refusal({ code: "undecided" });
  const { id, rematch, turn } = earlier.game;
  if (!rematch) throw new Refusal({ code: turn ? "game_not_finished" : "no_rematch" });
  passKeysOn(id, rematch);
  const [theirs, access] = await Promise.all([serverVersion(rematch), accessTo(rematch)]);
  return { theirs, access };
}

/** @param {Copy} copy */
async function makeGame(copy) {
  const { name, game, start } = copy;
  const key = await ensureClub();
  const recent = Date.parse(now()) - Date.parse(game.created_at) < SURELY_REMEMBERED;
  const theirs =
    (start?.body && recent ? null : await alreadyMade(copy, key)) ??
    (await (start?.body ? post("games", start.body, key, name) : importOnce(copy, key)));
  return { theirs, access: { ...OWN, key } };
}

/** @param {Copy} copy @param {string} key */
async function importOnce(copy, key) {
  const { name, log, start } = copy;
  try {
    return await post("imports", log ?? {}, key, start?.requestName ?? name);
  } catch (error) {
    // Another phone has used that name for another log, or its game has been deleted since.
    if (!isRefusal(error, "idempotency_key_reused", "not_found")) throw error;
    return (await alreadyMade(copy, key)) ?? post("imports", log ?? {}, key, name);
  }
}

/** @param {string} path @param {object} body @param {string} key @param {string} requestName */
async function post(path, body, key, requestName) {
  const made = await ask({ method: "POST", path, body, key, headers: idempotent(requestName) });
  return serverVersion(made.id, null, made);
}
