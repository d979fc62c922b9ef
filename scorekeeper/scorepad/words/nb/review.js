/** @type {typeof import("../en/review.js").english} */
export const bokmal = (n) => ({
  review: {
    none: "Ingen gjennomgang.",
    noTurns: "Ingen tur er spilt.",
    tooLong: "Spillet er for langt til det.",
    notCovered: (rule) => `Vinnersjansen kan ikke regnes ut, på grunn av regelen «${rule}».`,
    notYet: "Ingen gjennomgang ennå.",
    turnOnOdds: "Den kommer etter spillet, eller nå om du slår på Odds.",
    underWay: "Den regnes ut nå.",
    noFigures: "Ingen statistikk.",
    chances: "Vinnersjansen",
    decided: (round) => `Runde ${round} avgjorde.`,
    turn: (name, change) =>
      change > 0 ? `${name} sto på ${n(change)}.` : `${name} fikk ingenting.`,
    swing: (name, from, to) => `Da gikk ${name} fra ${from} til ${to}.`,
    playedBest: (names) => `${new Intl.ListFormat("nb").format(names)} spilte best`,
    accuracy: "Treffsikkerhet",
    scale: "100 % er beste valg hver gang, og 0 % det dårligste.",
    tooLittle: "Strek betyr at grunnlaget er for tynt.",
    decisions: (count) => `${count} valg`,
    noDice:
      "Tast inn alle terningene i hvert kast, også de som ikke gir poeng, så ser du hvem som spilte best.",
    mistakes: "De dyreste valgene",
    when: (round) => `Runde ${round}:`,
    chose: (kept, bank, points) =>
      `sparte ${kept} og ${bank ? "sto på" : "kastet videre med"} ${n(points)}.`,
    better: (kept, bank, points) =>
      `Bedre: spar ${kept} og ${bank ? `stå på ${n(points)}` : "kast videre"}.`,
  },
});
