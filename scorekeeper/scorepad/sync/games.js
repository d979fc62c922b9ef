// The games on this phone, for the screens that list them.

import { ignoreRefusal } from "../api/http.js";
import { changes, copies, create, find, forget, unsent } from "./copies.js";
import { check } from "./outbox.js";
import { serverVersion } from "./server.js";
import { shown } from "./shown.js";

/** @import { Copy } from "./copies.js" */

/** Every game that the phone has opened, the latest used first. */
export function gamesOnPhone() {
  const games = copies().map((copy) => shown(copy).game);
  return games.filter((game, place) => games.findIndex(({ id }) => id === game.id) === place);
}

/** @param {string} id */
export const mayScore = (id) => Boolean(find(id)?.access?.score);

/** Makes the copy of a game that is new to the phone. @param {string} id */
export async function fetchCopy(id) {
  const theirs = await serverVersion(id);
  if (!find(id)) create(id, theirs);
}

/** Brings a copy up to date, if the server can be reached. @param {string} id */
export async function refreshCopy(id) {
  const copy = find(id);
  if (copy) await check(copy.name).catch(ignoreRefusal);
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

/** For games that the user has deleted on purpose. @param {string[]} ids */
export const forgetGames = (ids) => forgetAll(({ game }) => ids.includes(game.id));

/** For a club that the user has erased. The games that it was yet to get go too. @param {string} key */
export const forgetClub = (key) =>
  forgetAll(({ access, start }) => access?.key === key || Boolean(start && !start.after));

/** With their unsent rematches. @param {(copy: Copy) => boolean} unwanted */
function forgetAll(unwanted) {
  for (const { name } of copies().filter(unwanted)) {
    forget(name);
    if (unsent().length) forgetAll(({ start }) => start?.after === name);
  }
}
