/** @param {(value: number) => string} n formats a number */
export const english = (n) => ({
  odds: "Odds",
  bestChoice: "Best:",
  /** @type {Record<string, string>} */
  actions: { roll: "roll", bank: "bank" },
  risk: (/** @type {string} */ chance) => `Rolling: ${chance} farkle`,
  expected: (/** @type {number} */ points) => `${n(points)} on average`,
  leadChance: (/** @type {string} */ chance) => `${chance} for the lead`,
  /** @type {Record<string, (facts: any) => string>} */
  refusals: {
    advice_too_costly: () => "The scores in this game are too large for exact odds.",
  },
});
