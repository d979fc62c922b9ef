/** @typedef {Record<string, string>} Names */

/** @param {(value: number) => string} n formats a number */
export const english = (n) => ({
  close: "Close",
  cancel: "Cancel",
  save: "Save",
  home: "Home",
  erase: "Erase",
  points: "Points",

  refused: "The server did not accept that.",
  badRows: "A combination has three to six dice and points in steps of 50, and is listed once.",
  badNote: "That note is too long, or has characters that cannot be shown.",
  badPoints: `A score ends in 00 or 50, and is at most ${n(1_000_000)}.`,
  badOption: (/** @type {string} */ option) => `That value is not possible for “${option}”.`,
  /** @type {Names} */
  fieldFaults: {
    wrong_length: "A game needs at least two players.",
    invalid_name: "A name has 1 to 40 characters, all of them printable.",
    name_taken: "Two players have the same name.",
    too_many_players: "That is more players than the house rules allow.",
  },
  /** @type {Record<string, (facts: any) => string>} */
  refusals: {
    wrong_dice_count: (facts) => `Dice to roll: ${facts.expected}.`,
    keep_not_in_roll: (facts) => `${facts.dice.join(" ")} is not in the roll.`,
    keep_does_not_score: (facts) => `${facts.dice.join(" ")} scores nothing.`,
    keep_required: () => "Choose what to keep first.",
    roll_required: () => "Enter a roll first.",
    turn_in_progress: () => "This turn has begun. Play it out, or undo its rolls.",
    must_roll: () => "The dice must be rolled before a bank.",
    below_minimum: (facts) => `It takes ${n(facts.minimum)} to bank.`,
    dice_required: () => "At this table every roll is entered.",
    not_your_turn: () => "It is someone else's turn.",
    game_finished: () => "The game is over.",
    game_not_finished: () => "The game is not over yet.",
    rematch_started: () => "The rematch has started, so that can no longer be changed.",
    target_reached: () =>
      "The target has been reached, so the players and the rules stay as they are.",
    nothing_to_undo: () => "There is nothing to undo.",
    nothing_to_redo: () => "There is nothing to redo.",
    correction_conflict: () => "Later play would no longer fit.",
    no_offer: () => "There are no points to take over.",
    sitting_out: () => "A player who is sitting out has no seat in the rematch.",
    unknown_format: () =>
      "The server cannot read this game. It is damaged, or from a newer release.",
    has_played: () => "That player has had a turn, and can only sit out.",
    wrong_seats: () => "The players have changed. Open this again.",
    would_end_game: () => "That would end the game, which only a turn can do.",
    name_taken: (facts) => `Someone is already called ${facts.name}.`,
    too_few_players: (facts) => `${facts.minimum} players must stay in the game.`,
    too_many_players: (facts) => `The table seats ${facts.maximum}.`,
    game_too_long: () => "This game is too long for that. It can still be ended.",
    not_found: () => "That is no longer there.",
    rate_limited: (facts) => `Too many tries. Wait ${facts.retry_after} seconds.`,
  },
});
