/** @param {(value: number) => string} n formats a number */
export const english = (n) => ({
  results: {
    period: "Period",
    periods: { tonight: "Tonight", year: "This year", all: "All time", dates: "Dates" },
    ends: { from: "From", to: "To" },
    noResults: "No finished games in this period.",
    record: (/** @type {number} */ wins, /** @type {number} */ games) =>
      `Won ${n(wins)} of ${n(games)}`,
    sums: (/** @type {number} */ points, /** @type {string} */ rank) =>
      `${n(points)} points · average place ${rank}`,
    csv: "Download the results as CSV",
    resultsFile: "results",
    shareBoard: "Share the leaderboard",
    merge: "Merge two names",
    mergeHelp: "For one person under two spellings. The games themselves stay as they are.",
    mergeLabels: { from: "Read this name", to: "as this one" },
    mergeThem: "Merge",
    merged: (/** @type {string} */ from, /** @type {string} */ to) => `${from} is read as ${to}`,
    takeBack: "Take back",
  },
});
