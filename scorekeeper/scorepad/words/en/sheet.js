/** @typedef {Record<string, string>} Names */

const turnsOf = (/** @type {number} */ count) => (count === 1 ? "1 turn" : `${count} turns`);

/** @param {(value: number) => string} n formats a number */
export const english = (n) => ({
  noTurns: "No turn has been played yet.",
  mending: {
    correct: "Tap a turn to correct it.",
    adjust: "Without the server, tap a turn to put its player's total right.",
    wait: "A correction needs the server. Undo can take back the last turns.",
  },
  adjustInstead: (/** @type {number} */ points) =>
    `A correction needs the server. This turn stays at ${n(points)}, so enter the difference.`,
  /** @type {Names} */
  outcomes: { farkle: "Farkle", overshot: "Over", forfeited: "–", won: "Won" },
  correctTitle: (/** @type {string} */ name, /** @type {number} */ round) =>
    `${name}, round ${round}`,
  correctHint: (/** @type {string} */ now) => `Now: ${now}. Enter the right score; 0 is a farkle.`,
  conflictTitle: "Later play no longer fits",
  conflict: (
    /** @type {string} */ name,
    /** @type {number} */ round,
    /** @type {number} */ points,
  ) => `With ${n(points)} here, ${name}'s turn in round ${round} could not have gone as it did.`,
  /** @type {Names} */
  conflictCauses: {
    game_finished: "The game would have been over by then.",
    not_your_turn: "It would have been someone else's turn.",
    below_minimum: "Its bank would have been below the minimum.",
    no_offer: "There would have been no points to take over.",
    target_reached: "The target would have been reached, and the table closed.",
    would_end_game: "An adjustment or a change of rules would have ended the game.",
    other: "The rules would not have allowed it.",
  },
  dropHelp: (/** @type {number} */ turns) =>
    `You can correct this turn and drop the play from there on${turns ? ` (${turnsOf(turns)})` : ""}. Undo brings it all back.`,
  drop: (/** @type {number} */ turns) =>
    turns ? `Correct and drop ${turnsOf(turns)}` : "Correct and drop the rest",
  totals: "Totals",
  takenOver: (/** @type {number} */ points) => `took ${n(points)}`,
  adjustment: "Adjustment",
  print: "Print",
  download: "Download as CSV",
  csvSeparator: "comma",
  race: "The score race",
  figures: {
    average_turn: "Average turn",
    best_turn: "Best turn",
    farkle_rate: "Farkles",
    hot_dice: "Hot dice",
    points_lost: "Lost to farkles",
    luck: "Luck per roll",
  },
});
