// What the user can do with play that the server lacks: add it, put it back as a rematch, keep it
// apart, or drop it.

import { clubKey } from "../api/club.js";
import { isLink } from "../forecast/referee.js";
import { change, earlierOf, save, unsent, update } from "./copies.js";
import { merge } from "./merge.js";
import { send } from "./outbox.js";
import { shown } from "./shown.js";
import { addLink, madeUpName } from "./start.js";
import { afterChoice, asRematch, keptApart } from "./states.js";

/** @import { Copy } from "./copies.js" */

/** Takes the server's version, and adds what `merge` can of the phone's play. @param {string} name */
export function addMine(name) {
  update(name, (copy) => (copy.conflict ? afterChoice(copy, merge(copy).moves) : copy));
  send(name);
}

/** Takes the server's version, if it has one. @param {string} name */
export const dropMine = (name) =>
  update(name, (copy) => (copy.conflict ? afterChoice(copy, []) : copy));

/** Makes the phone's version a new game in its club, by importing its log. @param {Copy} copy @returns {string} its name */
export const keepMine = (copy) =>
  replace(copy, keptApart(copy, madeUpName(), !wouldCountTwice(copy)));

/**
 * For a rematch that the server has lost, a function that starts it again and gives its new name.
 * If the game before it has a rematch by now, the two meet as any that two phones have started.
 * @param {Copy} copy
 */
export function puttingBack(copy) {
  const earlier = !copy.start && !copy.conflict?.theirs && earlierOf(copy);
  if (!earlier || earlier.conflict || !earlier.access?.score) return null;
  const { game } = shown(earlier);
  const rematch = !game.turn && asRematch(copy, madeUpName(), earlier);
  if (!rematch) return null;
  return () => {
    if (!game.rematch) addLink(earlier, { type: "rematch", game: rematch.name });
    return replace(copy, rematch);
  };
}

/** @param {Copy} copy one that is parted @param {Copy} next a new one with its play */
function replace(copy, next) {
  save(next);
  for (const { name, start } of unsent())
    if (start?.after === copy.name) change(name, { start: { ...start, after: next.name } });
  dropMine(copy.name);
  send(next.name);
  return next.name;
}

/** False where an import would be refused just as a move, or the new game, was. @param {Copy} copy */
export function canKeep({ log, start, waiting, conflict }) {
  const refused = waiting[conflict?.problem.index];
  return Boolean(log) && (!refused || isLink(refused)) && (!start || Boolean(start.after));
}

/** False for a guest, whose own club is another than the game's. @param {Copy} copy */
export const isOwnClubs = ({ game, access }) =>
  !game.open && Boolean(access?.score) && (access?.key ?? clubKey()) === clubKey();

/** The leaderboard has this game's result already. @param {Copy} copy */
export const wouldCountTwice = (copy) =>
  isOwnClubs(copy) && copy.conflict?.theirs?.game.status === "finished";
