// Starting a game.

import { ensureClub } from "./club.js";
import { ask, idempotent } from "./http.js";

/** @param {object} body as for POST /games @returns {Promise<string>} the game's id */
export async function startGame(body) {
  const key = await ensureClub();
  return (await ask({ method: "POST", path: "games", body, key, headers: idempotent() })).id;
}
