// What the user can do with play that the server lacks: add it, keep it apart, or drop it.

import { clubKey } from "../api/club.js";
import { change, save, unsent, update } from "./copies.js";
import { isLink } from "./log.js";
import { merge } from "./merge.js";
import { send } from "./outbox.js";
import { madeUpName } from "./start.js";
import { afterChoice, keptApart } from "./states.js";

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
export function keepMine(copy) {
  const name = madeUpName();
  save(keptApart(copy, name, !wouldCountTwice(copy)));
  for (const { name: rematch, start } of unsent())
    if (start?.after === copy.name) change(rematch, { start: { ...start, after: name } });
  dropMine(copy.name);
  send(name);
  return name;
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
