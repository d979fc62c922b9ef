/** @typedef {Record<string, string>} Names */

/** @param {(value: number) => string} n formats a number */
export const english = (n) => ({
  /** @type {Names} */
  options: {
    target: "Target",
    dice_count: "Dice",
    max_players: "Most players",
    single_one: "A single 1",
    single_five: "A single 5",
    three_ones: "Three 1s",
    extra_alike: "Each die beyond three alike",
    four_alike: "Four alike",
    five_alike: "Five alike",
    six_alike: "Six alike",
    straight: "Straight",
    low_straight: "Low straight",
    high_straight: "High straight",
    three_pairs: "Three pairs",
    four_and_pair: "Four and a pair",
    two_triples: "Two triples",
    full_house: "Full house",
    no_score_roll: "Nothing scores",
    opening_minimum: "Least first bank",
    turn_minimum: "Least bank",
    hot_dice_must_roll: "Hot dice must be rolled",
    farkle_penalty: "Penalty for farkles in a row",
    farkle_penalty_after: "Farkles before the penalty",
    ending: "At the target",
    exact_target: "Hit the target exactly",
    ties: "Equal totals",
    penalty_stops_at_zero: "The penalty stops at zero",
    rounds: "Rounds, in place of a target",
    piggyback: "Piggybacking",
    combinations: "Your own combinations",
    require_dice: "Every roll must be entered",
  },
  /** @type {Names} */
  choices: {
    standard: "Standard",
    nordic: "10 000",
    boxed: "Boxed",
    zilch: "Zilch",
    tavern: "Tavern",
    none: "No bonus",
    add: "Adds the triple",
    double: "Doubles",
    final_round: "One last turn",
    finish_round: "Finish the round",
    immediate: "The game ends",
    shared: "Share the place",
    first_to_reach: "First there wins",
  },
  optionGroups: { game: "The game", turn: "A turn", scoring: "What scores" },
  off: "Off",
  bounds: (/** @type {number} */ least, /** @type {number} */ most, /** @type {number} */ step) =>
    `${n(least)} to ${n(most)}${step > 1 ? `, in steps of ${step}` : ""}`,
  changedRules: (/** @type {string} */ name) => `${name}, changed`,
  saveRulesIn: (/** @type {string} */ name) => `Save the changes in “${name}”`,
  thisGame: "This game",
  rulesName: "Name these rules, to keep them",
  noRoomForRules:
    "The club has no room for more named rules, so the newest are only on this phone. Forget some to make room.",
  forgetRules: "Forget these rules",
  forgetRulesHelp: (/** @type {string} */ name) =>
    `“${name}” goes from every phone of the club. Games keep their rules.`,
  forgetChangesHelp: "These changes go from this phone. Games keep their rules.",
  saveRulesHelp: (/** @type {string} */ name) =>
    `This game now has the changed rules. Should “${name}” have them too, for later games?`,
  rowsHelp: "Three to six dice, and what exactly those are worth. 0 takes them out of the table.",
  addRow: "Add a combination",
  rowDice: (/** @type {number} */ row) => `Dice of combination ${row}`,
  rowPoints: (/** @type {number} */ row) => `Points of combination ${row}`,
  rowLacksPoints: "This does not count until it has points.",
  removeRow: (/** @type {number} */ row) => `Remove combination ${row}`,
  rowWins: "Wins the game at once",
  winsAtOnce: "Wins",
  /** @type {Names} */
  rowNames: { combinations: "House rule" },
  alike: (/** @type {number} */ count, /** @type {number} */ face) =>
    `${["Three", "Four", "Five", "Six"][count - 3]} ${face}s`,
  ruleNotes: {
    /** @type {Names} */
    extraAlike: {
      add: "Each die beyond three alike adds that triple again.",
      double: "Each die beyond three alike doubles their worth.",
    },
    target: (/** @type {number} */ points) => `The target is ${n(points)}.`,
    /** @type {Names} */
    ending: {
      final_round: "Once it is reached, the others have one last turn.",
      finish_round: "Once it is reached, the round is played out.",
      immediate: "The first to reach it wins.",
    },
    rounds: (/** @type {number} */ rounds) => `The highest total after round ${rounds} wins.`,
    exactTarget: "A bank that would pass the target scores nothing.",
    openingMinimum: (/** @type {number} */ points) =>
      `A player's first bank takes ${n(points)} or more.`,
    turnMinimum: (/** @type {number} */ points) => `Every bank takes ${n(points)} or more.`,
    penalty: (
      /** @type {number} */ points,
      /** @type {number} */ after,
      /** @type {boolean} */ stops,
    ) =>
      `${after > 1 ? `${after} farkles in a row cost` : "Every farkle costs"} ${n(points)}, ${stops ? "but no total goes" : "and a total can go"} below zero.`,
    piggyback: "The next player may take over a bank, with the dice that were left.",
    /** @type {Names} */
    ties: {
      shared: "Equal totals share the place.",
      first_to_reach: "Of equal totals, the one reached first wins.",
    },
  },
});
