/** @type {typeof import("../en/odds.js").english} */
export const bokmal = (n) => ({
  odds: "Odds",
  bestChoice: "Best:",
  actions: { roll: "kast", bank: "stå" },
  risk: (chance) => `Kast: ${chance} bom`,
  expected: (points) => `${n(points)} i snitt`,
  leadChance: (chance) => `${chance} for ledelse`,
  refusals: {
    advice_too_costly: () => "Poengene i dette spillet er for store til nøyaktige odds.",
  },
});
