// The states of a copy, and everything that moves it between them. Nothing here stores or sends.
//
//   From      On                  To
//   in_step   afterTaps           ahead
//   ahead     afterAcceptance     in_step, or ahead if more moves wait
//   new       afterCreation       as afterComparison
//   any       afterRefusal        parted
//   any       afterComparison     in_step, ahead, parted, or forgotten
//   parted    afterChoice         in_step, ahead, or forgotten
//   parted    keptApart           new, under another name
//   parted    asRematch           new, under another name
//
// The one rule: play that the server lacks leaves the phone only by `afterChoice`.

import { isLink } from "../forecast/referee.js";
import { identical, samePlay } from "./game.js";
import { atStake, entriesOf, sameEntry, sharedEntries, standing } from "./log.js";
import { merge } from "./merge.js";
import { rewound, snapshotOf } from "./shown.js";

/**
 * @import { Copy, Snapshot } from "./copies.js"
 * @import { LogEntry, Problem } from "../api/types.js"
 */

/**
 * - `new`: the game began on this phone, and is not on the server yet.
 * - `in_step`: the server has all that the phone has.
 * - `ahead`: moves wait to be sent.
 * - `parted`: the phone has play that cannot simply be sent, and the user must choose.
 * @param {Copy} copy
 */
export function stateOf({ conflict, start, waiting }) {
  if (conflict) return "parted";
  if (start) return "new";
  return waiting.length ? "ahead" : "in_step";
}

/** Moves have been entered on the phone. @param {Copy} held @param {LogEntry[]} taps @returns {Copy} */
export function afterTaps(held, taps) {
  if (!taps.length) return held;
  const copy = { ...held, entered: true };
  if (copy.waiting.length) return following(copy, copy, [...copy.waiting, ...taps]);

  // A tab that had not seen these taps yet may have stored a later version of the game.
  const first = taps.find((tap) => !sameEntry(tap, copy.log?.events[tap.version - 1]));
  if (!first) return copy;
  const rest = taps.slice(taps.indexOf(first));
  const base = first.version > copy.game.version ? copy : rewound(copy, first.version - 1);
  const ahead = following(copy, base ?? copy, rest);
  return base ? ahead : afterRefusal(ahead, { code: "stale_version" });
}

/**
 * The server's version holds the first `count` of the waiting moves.
 * @param {Copy} copy
 * @param {number} count
 * @param {Snapshot} theirs
 */
export const afterAcceptance = (copy, count, theirs) =>
  agreed(copy, theirs, copy.waiting.slice(count));

/** The server has refused to make the game, or to take a waiting move. @param {Copy} copy @param {Problem} problem */
export const afterRefusal = (copy, problem) =>
  copy.start
    ? parted(copy, problem, null, 0)
    : parted(copy, { index: 0, ...problem }, snapshotOf(copy), copy.game.version);

/**
 * A new copy has its game on the server. Another phone may have made that, and played in it.
 * @param {Copy} copy
 * @param {Snapshot} theirs
 * @param {Copy["access"]} access
 */
export function afterCreation(copy, theirs, access) {
  const game = { ...copy.game, id: theirs.game.id };
  const linked = { ...copy, game, access, start: undefined, conflict: undefined };
  // The server may have changed `counted` in a log that it imported.
  const imported = copy.start?.keptFrom !== undefined && game.version === theirs.game.version;
  return imported ? agreed(linked, theirs, copy.waiting) : compared(linked, theirs);
}

/**
 * The server's version has been read.
 * @param {Copy} copy
 * @param {Snapshot | null} theirs null if the server has no such game
 * @returns {Copy | null} null if there is nothing to keep
 */
export function afterComparison(copy, theirs) {
  const { game, log, waiting, conflict } = copy;
  if (!theirs) {
    // A phone that only looked on cannot tell a lost game from one that was deleted on purpose.
    const unwanted = !copy.entered || (copy.deletedAt === game.version && !waiting.length);
    return unwanted || !hasPlay(copy) ? null : parted(copy, { code: "not_found" }, null, 0);
  }
  // With nothing new, a move that was refused would be refused again.
  const settled = conflict ? conflict.problem.index !== undefined : !waiting.length;
  return log && settled && identical(game, theirs.game) ? copy : compared(copy, theirs);
}

/** The user takes the server's version, with these moves added. @param {Copy} copy @param {LogEntry[]} moves */
export function afterChoice(copy, moves) {
  const theirs = copy.conflict?.theirs;
  return theirs ? agreed(copy, theirs, moves) : null;
}

/**
 * The phone's version as a game of its own.
 * @param {Copy} copy
 * @param {string} name
 * @param {boolean} counts whether it may count on the leaderboard
 * @returns {Copy}
 */
export function keptApart(copy, name, counts) {
  const limited = (/** @type {LogEntry} */ entry) =>
    entry.counted ? { ...entry, counted: counts } : entry;
  const { id, version } = copy.game;
  // An import links to no other game.
  const events = (copy.log?.events ?? []).map(({ game, ...entry }) => limited(entry));
  return {
    name,
    game: { ...copy.game, id: name, rematch: null, counted: copy.game.counted && counts },
    log: copy.log && { ...copy.log, counted: copy.log.counted && counts, events },
    sheet: copy.sheet,
    waiting: copy.waiting.map(limited),
    formerRematch: copy.game.rematch ?? copy.formerRematch,
    access: OWN,
    entered: true,
    used: Date.now(),
    start: { keptFrom: id, requestName: copy.waiting.length ? name : `${id}-${version}` },
  };
}

/**
 * A rematch that the server has lost, as if it had been started and played offline.
 * @param {Copy} copy
 * @param {string} name
 * @param {Copy} earlier the game before it
 * @returns {Copy | null} null if the phone cannot tell how it began
 */
export function asRematch(copy, name, earlier) {
  const begun = rewound(copy, 1);
  if (!begun) return null;
  const { players, rules, created_at: at } = begun.game;
  return {
    ...following(copy, { ...begun, game: { ...begun.game, id: name } }, atStake(copy)),
    name,
    access: earlier.access,
    conflict: undefined,
    used: Date.now(),
    start: { after: earlier.name, body: { first: players[0]?.id, rules, at } },
  };
}

/** The access to a game that the phone makes. Its key is known once it has been sent. */
export const OWN = { score: true, manage: true, key: null };

/** Whether any move stands in the game. @param {Copy} copy */
export const hasPlay = (copy) => standing(entriesOf(copy).slice(1)).length > 0;

/** Whether the phone would miss the game's play if the server lost it. @param {Copy} copy */
export const guardsPlay = ({ entered, access, log }) => entered || Boolean(access?.score && log);

/** @param {Copy} held @param {Snapshot} theirs @returns {Copy} */
function compared(held, theirs) {
  const { game, waiting, access } = held;
  const shared = sharedEntries(held, theirs);
  const lost = shared < game.version;
  // A copy without a log finds it at the start of the server's.
  const found = !lost &&
    theirs.log && { ...theirs.log, events: theirs.log.events.slice(0, game.version) };
  const copy = { ...held, log: held.log ?? (found || null) };
  const rest = waiting.slice(Math.max(shared - game.version, 0));

  if (!lost && !rest.length) return agreed(copy, theirs, []);
  if (lost && !guardsPlay(copy)) return { ...agreed(copy, theirs, []), wentBack: true };
  if (!lost && !access?.score) return parted(copy, { code: "stopped" }, theirs, shared);
  if (!lost && theirs.game.version === shared) return agreed(copy, theirs, rest);

  const code = !lost ? "played_elsewhere" : shared || !copy.log ? "restored" : "rematch_started";
  const conflict = parted(copy, { code }, theirs, shared);
  const moves = movesBeyondDoubt(conflict, theirs, lost);
  return moves ? agreed(copy, theirs, moves) : conflict;
}

/**
 * What follows the server's version, if there is nothing to ask the user. That is so when the
 * server has all of the phone's play already, or when one side did nothing that bears on play.
 * @param {Copy} copy one that is parted
 * @param {Snapshot} theirs
 * @param {boolean} lost whether the server has lost entries
 */
function movesBeyondDoubt(copy, theirs, lost) {
  const { base, moves, leftOut, rewritten } = merge(copy);
  // A rematch that cannot begin is asked about by its own copy.
  const missing = leftOut.filter(({ entry }) => entry.type !== "rematch");
  if (missing.length || rewritten) return null;
  if (!moves.length) return moves;
  const harmless =
    (base && samePlay(base.game, theirs.game)) || standing(atStake(copy)).every(isBesidePlay);
  return harmless && !lost ? moves : null;
}

/** A name, whether the game counts, or a link to its rematch. @param {LogEntry} entry */
const isBesidePlay = (entry) =>
  isLink(entry) ||
  (entry.type.startsWith("change_") && entry.active === undefined && !entry.rules && !entry.seats);

/** @param {Copy} copy @param {Snapshot} theirs @param {LogEntry[]} moves @returns {Copy} */
const agreed = (copy, theirs, moves) => ({
  ...following(copy, theirs, moves),
  conflict: undefined,
  wentBack: undefined,
});

/** @param {Copy} copy @param {Snapshot} base @param {LogEntry[]} moves @returns {Copy} */
const following = (copy, base, moves) => ({
  ...copy,
  ...snapshotOf(base),
  formerRematch:
    (base.game.rematch !== copy.game.rematch && copy.game.rematch) || copy.formerRematch,
  waiting: moves.map((move, place) => ({ ...move, version: base.game.version + 1 + place })),
});

/** @param {Copy} copy @param {Problem} problem @param {Snapshot | null} theirs @param {number} shared @returns {Copy} */
const parted = (copy, problem, theirs, shared) => ({
  ...copy,
  conflict: { problem, theirs, shared },
});
