// The spans of time that the leaderboard can cover, by the phone's clock.

/**
 * @typedef {"tonight" | "year" | "all" | "dates"} PeriodName
 * @typedef {{ name: PeriodName, from: string, to: string }} Period days as YYYY-MM-DD, or empty
 */

const DAWN = 6; // an evening's play goes on past midnight

/** @param {Date} date */
export const dayOf = (date) =>
  [date.getFullYear(), date.getMonth() + 1, date.getDate()]
    .map((part) => String(part).padStart(2, "0"))
    .join("-");

/** @param {Period} period @returns {Record<string, string>} `since` and `until` for the API */
export function span({ name, from, to }) {
  const now = new Date();
  const [year, month, day] = [now.getFullYear(), now.getMonth(), now.getDate()];
  const ends = {
    tonight: { since: new Date(year, month, now.getHours() < DAWN ? day - 1 : day, DAWN) },
    year: { since: new Date(year, 0) },
    all: {},
    dates: { since: new Date(`${from}T00:00`), until: new Date(`${to}T24:00`) },
  }[name];
  // A field holds no date, or the year 0002, while one is being typed.
  const given = Object.entries(ends).filter(([, date]) => date.getFullYear() > 999);
  return Object.fromEntries(given.map(([end, date]) => [end, date.toISOString()]));
}
