// The games that a phone can go back to: its club's, those it has opened, and any by its address.

import { ask, isRefusal, Refusal } from "../../api/http.js";
import { gamesOnPhone } from "../../sync/games.js";
import { askText } from "../../ui/dialogs.js";
import { words } from "../../words/words.js";

/** @typedef {import("../../api/types.js").Game} Game */

/** @param {Game} one @param {Game} other */
const byNewest = (one, other) => other.created_at.localeCompare(one.created_at);

/** The club's games together with the phone's copies. @param {Game[]} clubs */
export function newestFirst(clubs) {
  const games = new Map(gamesOnPhone().map((game) => [game.id, game]));
  for (const game of clubs) {
    // A copy that is ahead holds moves that the server has yet to get.
    if (game.version >= (games.get(game.id)?.version ?? 0)) games.set(game.id, game);
  }
  return [...games.values()].sort(byNewest);
}

export const askForGame = () => askText(words.club.open, words.club.openLabel, "", openPasted);

/** @param {string} text an id, a link to the scorepad, or the game's address in the API */
async function openPasted(text) {
  const found = /\/games?\/(\w+)(\?[\w=]+)?/.exec(text) ?? /^\W*(\w+)\W*$/.exec(text);
  const [, id, query = ""] = found ?? [];
  try {
    if (!id) throw new Refusal({ code: "not_found" });
    await ask({ path: `games/${id}` });
  } catch (error) {
    throw isRefusal(error, "not_found") ? new Refusal({ code: "unknown_game" }) : error;
  }
  location.hash = `#/game/${id}${query}`;
}
