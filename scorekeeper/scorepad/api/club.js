// The phone's club, and the keys that it has been given for single games.

import { ask, ignoreRefusal, isRefusal } from "./http.js";
import { recall, remember } from "./storage.js";

/**
 * @typedef {import("./types.js").Schemas["OwnClub"]} Club
 * @typedef {import("./types.js").Access & { key: string | null, stopped: boolean }} Access
 */

/** The key that this page has had the server put in the cookie. @type {string | null} */
let inCookie = null;
/** @type {Promise<string> | null} */
let making = null;

/** @returns {string | null} */
export const clubKey = () => recall("club");

/**
 * Every change of club comes through here. The next screen tells the user how it came about.
 * @param {string} key
 * @param {"made" | "joined" | "merged" | "restored"} how
 */
export function setClubKey(key, how) {
  remember("club", key);
  remember("club-news", how);
  renewCookie(key);
}

/** For a club that has been erased. The cookie goes first, or it would bring the key back. */
export async function forgetClubKey() {
  await ask({ method: "DELETE", path: "club/cookie" }).catch(ignoreRefusal);
  remember("club", null);
  remember("club-news", null);
}

/** The club's key, from the cookie if the browser has wiped the page's storage. */
export async function findClubKey() {
  const known = clubKey();
  if (known) renewCookie(known);
  else {
    const { key } = await ask({ path: "club/cookie" });
    if (key && !clubKey()) setClubKey(key, "restored");
  }
  return clubKey();
}

/** @param {string} key */
function renewCookie(key) {
  if (key === inCookie) return;
  inCookie = key;
  ask({ method: "PUT", path: "club/cookie", key }).catch((error) => {
    if (!isRefusal(error, "unauthorized")) inCookie = null; // so that the next screen tries again
  });
}

/** Makes a club on first need. Refused where the server wants a sign-up key. */
export function ensureClub() {
  making ??= findClubKey()
    .then(async (known) => {
      if (known) return known;
      const made = await makeClub();
      // Meanwhile the phone may have joined a club, or another tab may have made one.
      if (!clubKey()) setClubKey(made, "made");
      return clubKey() ?? made;
    })
    .finally(() => {
      making = null;
    });
  return making;
}

/** @param {string | null} [signUpKey] @returns {Promise<string>} the owner's key */
export async function makeClub(signUpKey = null) {
  const body = { name: "Scorepad" };
  const { key } = await ask({ method: "POST", path: "clubs", body, key: signUpKey });
  return key;
}

/** @param {string} key @returns {Promise<Club | null>} null if the server does not know the key */
export async function clubOf(key) {
  try {
    return await ask({ path: "club", key });
  } catch (error) {
    if (isRefusal(error, "unauthorized")) return null;
    throw error;
  }
}

/** From scoring links, the latest first. @param {string} id @returns {string[]} */
export const guestKeys = (id) => [recall(`key.${id}`) ?? []].flat();

/** @param {string} id */
export const guestKey = (id) => guestKeys(id)[0];

/** Those that the phone has are kept too, as the new link may be a stopped one. @param {string} id @param {string[]} keys */
export function keepGuestKeys(id, keys) {
  const all = new Set([...keys, ...guestKeys(id)]);
  if (all.size) remember(`key.${id}`, [...all]);
}

/** A scoring link holds for the whole evening. @param {string} id @param {string} next */
export const passKeysOn = (id, next) => keepGuestKeys(next, guestKeys(id));

/** What the key may do to the game. @param {string} id @param {string | null} key */
export const rightsOf = (id, key) => ask({ path: `games/${id}/access`, key });

/**
 * The best key that this phone has for a game, and what it allows.
 * @param {string} id
 * @returns {Promise<Access>}
 */
export async function accessTo(id) {
  const own = await findClubKey();
  for (const key of new Set([own, ...guestKeys(id)])) {
    try {
      const rights = await rightsOf(id, key);
      if (rights.score) return { ...rights, key, stopped: false };
    } catch (error) {
      if (!isRefusal(error, "not_found", "unauthorized")) throw error;
    }
  }
  const last = guestKey(id) ?? own;
  // A key for one game is known to the server, though it may not read the club.
  const known = last && (await clubOf(last).catch(() => true));
  return { score: false, manage: false, key: null, stopped: Boolean(last && !known) };
}
