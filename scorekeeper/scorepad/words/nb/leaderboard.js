/** @type {typeof import("../en/leaderboard.js").english} */
export const bokmal = (n) => ({
  results: {
    period: "Periode",
    periods: { tonight: "I kveld", year: "I år", all: "Totalt", dates: "Datoer" },
    ends: { from: "Fra", to: "Til" },
    noResults: "Ingen fullførte spill i denne perioden.",
    record: (wins, games) => `Vant ${n(wins)} av ${n(games)}`,
    sums: (points, rank) => `${n(points)} poeng · snittplass ${rank}`,
    csv: "Last ned resultatene som CSV",
    resultsFile: "resultater",
    shareBoard: "Del topplista",
    merge: "Slå sammen to navn",
    mergeHelp: "For én person med to skrivemåter. Selve spillene blir ikke endret.",
    mergeLabels: { from: "Les dette navnet", to: "som dette" },
    mergeThem: "Slå sammen",
    merged: (from, to) => `${from} leses som ${to}`,
    takeBack: "Angre",
  },
});
