// The spans of time that the leaderboard can cover, in the phone's time zone.

import { now } from "../../api/http.js";

/**
 * @typedef {"tonight" | "year" | "all" | "dates"} PeriodName
 * @typedef {{ name: PeriodName, from: string, to: string }} Period days as YYYY-MM-DD, or empty
 */

const DAWN = 6; // an evening's play goes on past midnight

const twoDigits = (/** @type {number} */ part) => String(part).padStart(2, "0");

/** @param {Date} date */
export const dayOf = (date) =>
  [date.getFullYear(), date.getMonth() + 1, date.getDate()].map(twoDigits).join("-");

/** With the phone's offset, which places the games that have a day but no time. @param {Date} date */
function localTime(date) {
  const ahead = -Math.round(date.getTimezoneOffset());
  const offset = [Math.floor(Math.abs(ahead) / 60), Math.abs(ahead) % 60].map(twoDigits).join(":");
  return `${dayOf(date)}T${twoDigits(date.getHours())}:00:00${ahead < 0 ? "-" : "+"}${offset}`;
}

/** @param {Period} period @returns {Record<string, string>} `since` and `until` for the API */
export function span({ name, from, to }) {
  // By the server's clock, since no game is stored as later than that.
  const today = new Date(now());
  const [year, month, day] = [today.getFullYear(), today.getMonth(), today.getDate()];
  const ends = {
    tonight: { since: new Date(year, month, today.getHours() < DAWN ? day - 1 : day, DAWN) },
    year: { since: new Date(year, 0) },
    all: {},
    dates: { since: new Date(`${from}T00:00`), until: new Date(`${to}T24:00`) },
  }[name];
  // A field holds no date, or the year 0002, while one is being typed.
  const given = Object.entries(ends).filter(([, date]) => date.getFullYear() > 999);
  return Object.fromEntries(given.map(([end, date]) => [end, localTime(date)]));
}
