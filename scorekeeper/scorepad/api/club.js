// The phone's club, and the keys that it has been given for single games.

import { ask, isRefusal } from "./http.js";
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
 * Every change of club comes through here, and leaves word of itself for the next screen.
 * @param {string} key
 * @param {"made" | "joined" | "restored"} how
 */
export function setClubKey(key, how) {
  remember("club", key);
  remember("club-news", how);
  renewCookie(key);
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
    .then((key) => key ?? makeClub())
    .finally(() => {
      making = null;
    });
  return making;
}

/** @param {string | null} [signUpKey] @returns {Promise<string>} */
export async function makeClub(signUpKey = null) {
  const body = { name: "Scorepad" };
  const { key } = await ask({ method: "POST", path: "clubs", body, key: signUpKey });
  setClubKey(key, "made");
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

/** The key from a scoring link. @param {string} id @returns {string | null} */
export const guestKey = (id) => recall(`key.${id}`);

/** @param {string} id @param {string} key */
export const keepGuestKey = (id, key) => remember(`key.${id}`, key);

/** A scoring link holds for the rematch too. @param {string} id @param {string} rematch */
export function passKeysOn(id, rematch) {
  const key = guestKey(rematch) ?? guestKey(id);
  if (key) keepGuestKey(rematch, key);
}

/**
 * The best key that this phone has for a game, and what it allows.
 * @param {string} id
 * @returns {Promise<Access>}
 */
export async function accessTo(id) {
  const own = await findClubKey();
  for (const key of new Set([own, guestKey(id)])) {
    try {
      const access = await ask({ path: `games/${id}/access`, key });
      if (access.score) return { ...access, key, stopped: false };
    } catch (error) {
      if (!isRefusal(error, "not_found", "unauthorized")) throw error;
    }
  }
  const stopped = Boolean(guestKey(id) || (own && !(await clubOf(own))));
  return { score: false, manage: false, key: null, stopped };
}
