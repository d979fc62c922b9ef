/** @param {(value: number) => string} n formats a number */
export const english = (n) => ({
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
});
