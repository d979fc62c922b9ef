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
  story: {
    back: "‹ All players",
    rivals: "Against each rival",
    columns: { name: "Rival", ahead: "Ahead", behind: "Behind", level: "Level" },
    latest: "Latest games",
  },
  oldResults: {
    title: "Bring in old results",
    help: "Save your spreadsheet as CSV, with a row for each game and a column for each player.",
    example: [
      ["Date", "Ann", "Bo"],
      ["24 Dec 2019", n(10250), n(8400)],
    ],
    choose: "Choose a file",
    chooseAnother: "Choose another file",
    whichOrder: (/** @type {string} */ date) => `Which comes first in ${date}?`,
    order: "Order of dates",
    orders: { dmy: "The day", mdy: "The month" },
    found: (/** @type {number} */ games) =>
      games === 1 ? "1 new game." : `${games ? n(games) : "No"} new games.`,
    skipped: (/** @type {number} */ games) =>
      `${n(games)} skipped: already counted, or with one player.`,
    players: "Players:",
    add: (/** @type {number} */ games) => (games === 1 ? "Add the game" : `Add ${n(games)} games`),
    adding: "Adding…",
    added: (/** @type {number} */ games) =>
      games === 1 ? "1 game was added." : `${n(games)} games were added.`,
    cell: (/** @type {string} */ row, column = "", value = "") =>
      `Row ${row}${column && `, column ${column}`}${value && ` (${value})`}:`,
    /** @type {Record<string, string>} */
    faults: {
      workbook: "This is a workbook. Save or export it as CSV, and choose that file.",
      not_text: "This is not a CSV file.",
      too_long: `The file is too long. Bring in at most ${n(5000)} games at a time.`,
      open_quote: "A quotation mark is not closed.",
      no_header: "No row of headings was found. It needs Date, and a name for each player.",
      no_games: "There are no games below the headings.",
      split_total: "A comma seems to have split this total. Leave it out, or use semicolons.",
      unclear_shape: "This sums its row. Remove it if each row is a game, or else its parts.",
      no_heading: "No player's name stands above this cell.",
      bad_date: "This needs a date, such as 2019-12-24.",
      mixed_dates: "Day and month are the other way round from the rest.",
      future_date: "This date has not come yet.",
      invalid_name: "A name has 1 to 40 characters, on one line.",
      name_taken: "This name is given twice.",
      bad_total: "A total is a whole number, up to a million.",
      bad_rank: "A place is from 1 to 20.",
      bad_won: "This must be 1 for a winner, or 0.",
      bad_winner: "The winner must have a total in this row.",
      player_count: "A game has 2 to 20 players.",
    },
  },
});
