/** @param {(value: number) => string} n formats a number */
export const english = (n) => ({
  review: {
    none: "There is no review.",
    noTurns: "No turn has been played.",
    tooLong: "The game is too long for one.",
    notCovered: (/** @type {string} */ rule) =>
      `The chance of winning cannot be worked out, because of the rule “${rule}”.`,
    notYet: "No review yet.",
    turnOnOdds: "It comes after the game, or now if you turn on Odds.",
    underWay: "It is being worked out.",
    noFigures: "There are no figures.",
    chances: "The chance of winning",
    decided: (/** @type {number} */ round) => `Round ${round} decided it.`,
    /** @param {string} name @param {number} change */
    turn: (name, change) => (change > 0 ? `${name} banked ${n(change)}.` : `${name} got nothing.`),
    /** @param {string} name @param {string} from @param {string} to */
    swing: (name, from, to) => `That took ${name} from ${from} to ${to}.`,
    playedBest: (/** @type {string[]} */ names) =>
      `${new Intl.ListFormat("en-GB").format(names)} played best`,
    accuracy: "Accuracy",
    scale: "100% is the best choice every time, and 0% the worst.",
    tooLittle: "A dash means too little to go on.",
    decisions: (/** @type {number} */ count) =>
      `${count} ${count === 1 ? "decision" : "decisions"}`,
    noDice: "To see who played best, tap every die of each roll, also those that do not score.",
    mistakes: "The costliest decisions",
    when: (/** @type {number} */ round) => `Round ${round}:`,
    /** @param {string} kept @param {boolean} bank @param {number} points */
    chose: (kept, bank, points) =>
      `kept ${kept} and ${bank ? "banked" : "rolled on with"} ${n(points)}.`,
    /** @param {string} kept @param {boolean} bank @param {number} points */
    better: (kept, bank, points) =>
      `Better: keep ${kept} and ${bank ? `bank ${n(points)}` : "roll on"}.`,
  },
});
