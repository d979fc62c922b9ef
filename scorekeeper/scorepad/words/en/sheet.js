/** @typedef {Record<string, string>} Names */

const turnsOf = (/** @type {number} */ count) => (count === 1 ? "1 turn" : `${count} turns`);

/** @param {(value: number) => string} n formats a number */
export const english = (n) => ({
  noTurns: "No turn has been played yet.",
  tapToMend: "Tap a turn to correct it, to remove it, or to put a forgotten turn before it.",
  /** @type {Names} */
  outcomes: { farkle: "Farkle", overshot: "Over", forfeited: "–", won: "Won" },
  turnTitle: (/** @type {string} */ name, /** @type {number} */ round) => `${name}, round ${round}`,
  correctHint: (/** @type {string} */ now) => `Now: ${now}. Enter the right score; 0 is a farkle.`,
  insertTurn: "Insert a turn before this",
  removeTurn: "Remove this turn",
  forgottenTurn: "A forgotten turn",
  insertHint: (/** @type {string} */ name, /** @type {number} */ round) =>
    `What did ${name} score in round ${round}? 0 is a farkle.`,
  inserts: (
    /** @type {string} */ name,
    /** @type {number} */ round,
    /** @type {number} */ points,
  ) =>
    `${name} gets ${points ? n(points) : "a farkle"} in round ${round}, and the turns from there on move one seat forward.`,
  removes: (/** @type {string} */ name, /** @type {number} */ round) =>
    `${name}'s turn in round ${round} comes out, and any later turns move one seat back.`,
  was: (/** @type {string} */ score) => `was ${score}`,
  isUpThen: (/** @type {string} */ name) => `${name} is then up.`,
  serverWorksItOut: "The server will work out the totals. Undo takes it all back.",
  reopens: "With this change, the game is not over yet.",
  mayReopen: "With this change, the game may not be over yet.",
  playOn: "Play on",
  endThere: "End it there",
  conflict: (/** @type {string} */ name, /** @type {number} */ round) =>
    `With this change, ${name}'s turn in round ${round} could not have gone as it did.`,
  /** @type {Names} */
  conflictCauses: {
    game_finished: "The game would have been over by then.",
    not_your_turn: "It would have been someone else's turn.",
    below_minimum: "Its bank would have been below the minimum.",
    no_offer: "There would have been no points to take over.",
    target_reached: "The target would have been reached, and the table closed.",
    would_end_game: "An adjustment or a change of rules would have ended the game.",
    forfeit_moved: "A turn that was given up by sitting out would have changed hands.",
    has_played: "A player who was removed would have had a turn.",
    other: "The rules would not have allowed it.",
  },
  dropHelp: (/** @type {number} */ turns) =>
    `Saving drops the play from there on${turns ? ` (${turnsOf(turns)})` : ""}. Undo brings it all back.`,
  drop: (/** @type {string} */ type, /** @type {number} */ turns) =>
    `${type === "correct" ? "Correct" : "Save"} and drop ${turns ? turnsOf(turns) : "the rest"}`,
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
