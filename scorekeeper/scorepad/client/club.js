// The phone's club, and the keys that it has been given.

import { isRefusal, untilAnswered } from "./http.js";
import { recall, remember } from "./memory.js";

/** @returns {string | null} */
export const clubKey = () => recall("club");

/** Makes the club on first need. Refused where the server wants a sign-up key. */
export async function ensureClub() {
  return clubKey() ?? (await makeClub(null));
}

/** Takes a key of an existing club, or the server's sign-up key. @param {string} key */
export async function useKey(key) {
  try {
    await untilAnswered({ path: "games?limit=1", key });
    remember("club", key);
  } catch (error) {
    // An open server makes a club for any bearer, so a typo must not replace the phone's club.
    if (clubKey() || !isRefusal(error, "unauthorized")) throw error;
    await makeClub(key);
  }
}

/** @param {string | null} signUpKey */
async function makeClub(signUpKey) {
  const body = { name: "Scorepad" };
  const club = await untilAnswered({ method: "POST", path: "clubs", body, key: signUpKey });
  remember("club", club.key);
  return /** @type {string} */ (club.key);
}

/**
 * The best key that this phone has for a game, and what it allows.
 * @param {string} id
 * @returns {Promise<import("./types.js").Access & { key: string | null }>}
 */
export async function accessTo(id) {
  for (const key of new Set([clubKey(), recall(`key.${id}`)])) {
    try {
      const access = await untilAnswered({ path: `games/${id}/access`, key });
      if (access.score) return { ...access, key };
    } catch {
      break; // the game is gone, or the server will not say
    }
  }
  return { score: false, manage: false, key: null };
}
