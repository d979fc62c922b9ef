const COUNTS = ["", "én", "to", "tre", "fire", "fem", "seks"];
const FACES = ["", "eneren", "toeren", "treeren", "fireren", "femmeren", "sekseren"];

/** @type {typeof import("../en/advice.js").english} */
export const bokmal = (n) => ({
  odds: "Odds",
  toWin: "sjanse",
  chanceLegend: "% sjanse",
  advice: {
    dice(faces, all) {
      if (faces.length === 1) return `${FACES[faces[0] ?? 0]}`;
      return all ? "alle" : faces.join("\u00a0");
    },
    roll: (kept, dice) => `${kept ? `Spar ${kept} og kast` : "Kast"} ${COUNTS[dice]}`,
    bank: (kept) => (kept ? `Spar ${kept} og stå` : "Stå"),
    takeOver: (points) => `Ta over ${n(points)}`,
    win: {
      sure: "du vinner",
      shared: "du deler seieren",
      never: "du taper",
      often: (chance) => `du vinner ${chance} av gangene`,
    },
    lead: {
      sure: "du tar ledelsen",
      never: "ingen ledelse",
      often: (chance) => `du leder ${chance} av gangene`,
    },
    tie: {
      sure: "du kommer likt",
      never: "du taper",
      often: (chance) => `du kommer likt ${chance} av gangene`,
    },
    toFinish: (chance) => `${chance} for å gå ut`,
    forSure: (points) => `${n(points)} sikkert`,
    onAverage: (points) => `${n(points)} i snitt`,
    asChosen: (figures) => `Med ditt valg, ${figures.replace(/./, (first) => first.toLowerCase())}`,
    instead: { bank: "Stå nå", roll: "Kast videre", fresh: "Start på null", piggyback: "Ta over" },
  },
  refusals: {
    advice_too_costly: () => "Poengene i dette spillet er for store til nøyaktige odds.",
    chances_unavailable: () => "Vinnersjansen kan ikke regnes ut med disse reglene.",
    odds_too_costly: () => "Det tar for lang tid å regne ut oddsen for dette spillet.",
    odds_unavailable: () => "Denne serveren kan ikke regne ut odds.",
  },
});
