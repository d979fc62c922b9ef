const COUNTS = ["", "one", "two", "three", "four", "five", "six"];

/** @param {(value: number) => string} n formats a number */
export const english = (n) => ({
  odds: "Odds",
  toWin: "to win",
  chanceLegend: "% to win",
  advice: {
    /** @param {number[]} faces @param {boolean} all */
    dice(faces, all) {
      if (faces.length === 1) return `the ${faces[0]}`;
      return all ? "them all" : faces.join("\u00a0");
    },
    /** @param {string | null} kept @param {number} dice */
    roll: (kept, dice) => `${kept ? `Keep ${kept} and roll` : "Roll"} ${COUNTS[dice]}`,
    bank: (/** @type {string | null} */ kept) => (kept ? `Keep ${kept} and bank` : "Bank"),
    takeOver: (/** @type {number} */ points) => `Take over the ${n(points)}`,
    win: {
      sure: "you win",
      shared: "you share the win",
      never: "you lose",
      often: (/** @type {string} */ chance) => `you win ${chance} of the time`,
    },
    lead: {
      sure: "you take the lead",
      never: "no lead",
      often: (/** @type {string} */ chance) => `you take the lead ${chance} of the time`,
    },
    tie: {
      sure: "you draw level",
      never: "you lose",
      often: (/** @type {string} */ chance) => `you draw level ${chance} of the time`,
    },
    toFinish: (/** @type {string} */ chance) => `${chance} to finish`,
    forSure: (/** @type {number} */ points) => `${n(points)} for sure`,
    onAverage: (/** @type {number} */ points) => `${n(points)} on average`,
    asChosen: (/** @type {string} */ figures) =>
      `As chosen, ${figures.replace(/./, (first) => first.toLowerCase())}`,
    /** @type {Record<string, string>} */
    instead: { bank: "Bank now", roll: "Roll on", fresh: "Start afresh", piggyback: "Take over" },
  },
  /** @type {Record<string, (facts: any) => string>} */
  refusals: {
    advice_too_costly: () => "The scores in this game are too large for exact odds.",
    chances_unavailable: () => "The chance of winning cannot be worked out under these rules.",
    odds_too_costly: () => "The odds for this game take too long to work out.",
    odds_unavailable: () => "This server cannot work out odds.",
  },
});
