const COUNTS = ["", "one", "two", "three", "four", "five", "six"];

/** @param {(value: number) => string} n formats a number */
export const english = (n) => ({
  odds: "Odds",
  toWin: "to win",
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
      often: (/** @type {string} */ chance) => `you win ${chance} of the time`,
    },
    lead: {
      sure: "you take the lead",
      often: (/** @type {string} */ chance) => `you take the lead ${chance} of the time`,
    },
    forSure: (/** @type {number} */ points) => `${n(points)} for sure`,
    onAverage: (/** @type {number} */ points) => `${n(points)} on average`,
    /** @type {Record<string, string>} */
    instead: { bank: "Bank now", roll: "Roll on", fresh: "Start afresh", piggyback: "Take over" },
  },
  review: {
    chances: "The chance of winning",
    decided: (/** @type {number} */ round) => `Round ${round} decided it.`,
    /** @param {string} name @param {number} change */
    turn: (name, change) => (change > 0 ? `${name} banked ${n(change)}.` : `${name} got nothing.`),
    /** @param {string} name @param {string} from @param {string} to */
    swing: (name, from, to) => `That took ${name} from ${from} to ${to}.`,
    playedBest: (/** @type {string[]} */ names) => `${names.join(" and ")} played best`,
    givenAway: "The chance of winning that an average decision gave away:",
    decisions: (/** @type {number} */ count) =>
      `${count} ${count === 1 ? "decision" : "decisions"}`,
    noDice: "Enter the dice of each roll, and you will see here who played best.",
    mistakes: "The costliest decisions",
    /** @param {number} round @param {number} points */
    when: (round, points) => `Round ${round}${points ? `, with ${n(points)} at stake` : ""}:`,
    /** @param {string} kept @param {boolean} bank */
    chose: (kept, bank) => `kept ${kept} and ${bank ? "banked" : "rolled on"}.`,
    /** @param {string} kept @param {boolean} bank */
    better: (kept, bank) => `Better: keep ${kept} and ${bank ? "bank" : "roll on"}.`,
  },
  /** @type {Record<string, (facts: any) => string>} */
  refusals: {
    advice_too_costly: () => "The scores in this game are too large for exact odds.",
    odds_unavailable: () => "This server cannot work out odds.",
  },
});
