// What becomes of a copy when the server's version is known. The one rule: play that this phone
// entered and the server lacks stays until the user has decided.

import { append, forget, read, save } from "./copies.js";
import { reachesBack, sharedEntries } from "./log.js";
import { identical, ifFitting, samePlay } from "./position.js";

/** @import { Copy, Parting, Snapshot } from "./copies.js" */

const UNDOS_IN_REACH = 30;

/** @param {Copy} copy @param {Snapshot | null} theirs null if the server has no such game */
export function compare(copy, theirs) {
  const { game, waiting, entered, parted } = copy;
  const shared = theirs ? sharedEntries(copy, theirs) : 0;
  // An old copy has no log, but may find it at the start of the server's.
  const log = copy.log ?? (shared >= game.version ? (theirs?.log ?? null) : null);
  const stop = (/** @type {string} */ code) =>
    part({ ...copy, log }, { problem: { code }, theirs, shared });

  if (!theirs || shared < game.version) {
    const lost = waiting.length > 0 || Math.min(entered, game.version) > Math.max(shared, 1);
    if (lost) return stop(!theirs ? "not_found" : game.updated_at ? "restored" : "rematch_started");
    return theirs ? save({ ...copy, ...theirs, parted: undefined }) : forget(copy.name);
  }

  const arrived = shared - game.version;
  const rest = waiting.slice(arrived);
  const reached = ifFitting(copy, waiting.slice(0, arrived)) ?? copy;
  const ahead = theirs.game.version === shared;
  const onlyRenamed = samePlay(reached.game, theirs.game) && !reachesBack(rest);
  if (rest.length && !ahead && !onlyRenamed) return stop("played_elsewhere");
  if (rest.length && !copy.access?.score) return stop("stopped");
  // With nothing new, a move that was refused would be refused again.
  const refused = parted?.problem.index !== undefined;
  if (copy.log && identical(game, theirs.game) && (refused || !parted)) return;
  const seen = [...reached.earlier, reached.game].filter(
    ({ version }) => version < theirs.game.version,
  );
  settle(copy, arrived, theirs.earlier.length ? theirs : { ...theirs, earlier: seen });
}

/**
 * Takes the server's version, which holds the first `count` of the waiting moves.
 * @param {Copy} copy
 * @param {number} count
 * @param {Snapshot} theirs
 */
export function settle(copy, count, theirs) {
  const waiting = copy.waiting.slice(count);
  const earlier = theirs.earlier.slice(-UNDOS_IN_REACH - waiting.length);
  const entered = count ? copy.game.version + count : copy.entered;
  const settled = copy.settled + count;
  save({ ...copy, ...theirs, earlier, waiting, settled, entered, parted: undefined });
}

/** Leaves it to the user. @param {Copy} copy @param {Parting} parted */
export function part(copy, parted) {
  append(copy.name, []); // which lists it among the unsent
  save({ ...copy, parted });
}

/** The copy as it is now, unless a tab or the user has dealt with it meanwhile. @param {Copy} copy */
export function unchanged({ name, settled, game }) {
  const copy = read(name);
  return copy?.settled === settled && identical(copy.game, game) ? copy : null;
}
