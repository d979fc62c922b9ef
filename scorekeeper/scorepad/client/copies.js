// The phone's copies of the games that it has opened.

import { recall } from "./memory.js";

/** @returns {import("./types.js").Game[]} */
export const gamesOnPhone = () => (recall("seen") ? [recall("seen").game] : []);

/** @param {string} _id */
export async function refreshCopy(_id) {}
