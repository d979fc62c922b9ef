/** @type {typeof import("../en/review.js").english} */
export const bokmal = (n) => ({
  review: {
    chances: "Vinnersjansen",
    decided: (round) => `Runde ${round} avgjorde.`,
    turn: (name, change) =>
      change > 0 ? `${name} sto på ${n(change)}.` : `${name} fikk ingenting.`,
    swing: (name, from, to) => `Da gikk ${name} fra ${from} til ${to}.`,
    playedBest: (names) => `${names.join(" og ")} spilte best`,
    givenAway: "Vinnersjanse gitt bort per valg, i snitt:",
    decisions: (count) => `${count} valg`,
    noDice: "Tast inn terningene i hvert kast, så ser du her hvem som spilte best.",
    mistakes: "De dyreste valgene",
    when: (round, points) => `Runde ${round}${points ? `, med ${n(points)} på spill` : ""}:`,
    chose: (kept, bank) => `sparte ${kept} og ${bank ? "sto" : "kastet videre"}.`,
    better: (kept, bank) => `Bedre: spar ${kept} og ${bank ? "stå" : "kast videre"}.`,
  },
});
