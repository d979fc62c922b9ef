const ORDINALS = "second third fourth fifth sixth seventh eighth ninth tenth".split(" ");
const COUNTS = "a two three four five six".split(" ");

/** @param {(value: number) => string} n formats a number */
export const english = (n) => ({
  tabs: { play: "Play", sheet: "Sheet", stats: "Stats", table: "Table" },
  gone: "This game does not exist. It may have been deleted.",
  standings: "Standings",
  round: (/** @type {number} */ round) => `Round ${round}`,
  target: (/** @type {number} */ points) => `Playing to ${n(points)}`,
  rounds: (/** @type {number} */ rounds) => (rounds === 1 ? "1 round" : `${rounds} rounds`),
  sittingOut: "sitting out",
  thisTurn: "this turn",
  toRoll: (/** @type {number} */ dice) => (dice === 1 ? "Enter 1 die." : `Enter ${dice} dice.`),
  toKeep: "Tap dice to change the keep",
  toSetAside: (/** @type {number} */ dice) =>
    dice === 1 ? "Tap the die." : `Tap the dice that score, or all ${dice}.`,
  diceFirst: "First tap the dice that score.",
  pointsFirst: "Tap the turn's score, or type it and bank.",
  wasTyping: (/** @type {number} */ points) =>
    `You had begun to type ${n(points)}. Enter the score again.`,
  twoScores: (/** @type {number} */ points) =>
    `${n(points)} looks like two scores in one. If it is right, bank it again.`,
  zeroIsFarkle: "For a turn with no points, tap Farkle.",
  toWholeRoll: (/** @type {number} */ dice) =>
    `${dice} more ${dice === 1 ? "die" : "dice"} for a whole roll`,
  nothingToErase: "Nothing to erase. Undo takes back a move.",
  rollScores: "This roll scores. If a die is wrong, erase it.",
  rollWaits: "The last roll scores, and waits for Roll or Bank.",
  begun: "This turn began with dice. Play it out, or undo them.",
  noScore: (/** @type {number[]} */ dice) =>
    `No score for ${dice.join(" ")}, so that cannot be kept.`,
  noScoreRoll: "A roll with no score",
  winningDice: "These dice win the game.",
  singles: (/** @type {number} */ count, /** @type {number} */ face) =>
    `${COUNTS[count - 1]} ${face}${count > 1 ? "s" : ""}`,
  toBank: (/** @type {number} */ points) => `A bank takes ${n(points)} or more.`,
  toOpen: (/** @type {number} */ points) => `A first bank takes ${n(points)} or more.`,
  mustRoll: "Hot dice must be rolled again.",
  diceRequired: "At this table every roll is entered.",
  keepFirst: "Points taken over need a roll before a bank.",
  exactly: (/** @type {number} */ points) => `Exactly ${n(points)} reaches the target.`,
  wouldOvershoot: (/** @type {number} */ room) =>
    `Only ${n(room)} to the target: a bank now scores nothing.`,
  farkleCosts: (/** @type {number} */ points) => `A farkle now costs ${n(points)}.`,
  tooLong: "This game is full. It can only be ended, under Table.",
  otherPhone: "Another phone has just moved, so that tap did not count.",
  tapsLost: "Another phone has moved, so what you had tapped did not count.",
  tooQuick: "Too quick: the second tap did not count.",
  farkledAlready: (/** @type {string} */ name, /** @type {number[]} */ dice) =>
    `${name}'s ${dice.join(" ")} was a farkle and ended the turn, so that tap did not count.`,
  flipped: "The pad has gone back from dice to points, so that tap did not count.",
  overAlready: "The game is over, so that tap did not count.",
  notOnServer: "This phone has play that the server lacks.",
  dismiss: "OK",
  decide: "Decide",
  isUp: (/** @type {string} */ name) => `${name} is up.`,
  speak: "Say each turn aloud",
  speakAgain: "Tap to hear the turns again",
  hasBegun: "A new game has begun.",
  finalRound: "This is the final round.",
  undone: (/** @type {string} */ move) => `Undone: ${move}.`,
  done: (/** @type {string} */ move) => `Entered: ${move}.`,
  hasTotal: (/** @type {string} */ name, /** @type {number} */ total) => `${name} has ${n(total)}.`,
  /** @param {string} name @param {boolean} farkled @param {number} change @param {number} total */
  spoken: (name, farkled, change, total) =>
    `${name} ${farkled ? `farkle${change ? `, fined ${n(-change)}` : ""}` : n(change)}, ${n(total)}.`,
  piggyback: (/** @type {number} */ points, /** @type {number} */ dice) =>
    `Take over ${n(points)} with ${dice === 1 ? "1 die" : `${dice} dice`}`,
  takeOut: (/** @type {number} */ face) => `Take out ${face}`,
  entered: "Dice entered",
  die: (/** @type {number} */ face) => `Die ${face}`,
  keepDie: (/** @type {number} */ face) => `Keep ${face}`,
  rollOn: (/** @type {number} */ dice) => (dice ? `Roll ${dice} more` : "Roll on"),
  bank: (/** @type {number} */ points) => (points ? `Bank ${n(points)}` : "Bank"),
  farkle: "Farkle",
  byPoints: "Points",
  byDice: "Dice",

  farkled: "Farkle!",
  loses: (/** @type {string} */ name, /** @type {number} */ points) =>
    points ? `${name} loses ${n(points)}.` : `Nothing for ${name}.`,
  /** @param {string} name @param {number} points @param {number} inARow */
  fined: (name, points, inARow) =>
    `${name} is fined ${n(points)}${inARow > 1 ? `: ${ORDINALS[inARow - 2]} farkle in a row` : ""}.`,
  tookOver: (/** @type {string} */ name, /** @type {number} */ points) =>
    `${name} took over ${n(points)}.`,
  forfeited: (/** @type {string} */ name, /** @type {number} */ points) =>
    `${name} gave up ${points ? `a turn of ${n(points)}` : "the turn"}.`,
  wonAtOnce: (/** @type {string} */ name) => `${name} rolled dice that win at once.`,
  hotDice: "Hot dice!",
  banked: (/** @type {string} */ name, /** @type {number} */ points) =>
    `${name} banked ${n(points)}.`,
  overshot: (/** @type {string} */ name) => `${name} went past the target and scores nothing.`,
  lastTurn: {
    needs: (/** @type {string} */ name, /** @type {number} */ points, more = false) =>
      `Last turn: ${name} needs ${n(points)}${more ? " more" : ""} to lead`,
    exactly: (/** @type {string} */ name, /** @type {number} */ points) =>
      `Last turn: ${name} needs exactly ${n(points)}`,
    leads: (/** @type {string} */ name) => `Last turn: ${name} leads already`,
    mayLead: (/** @type {string} */ name) => `Last turn: ${name} leads by banking`,
    mustRoll: (/** @type {string} */ name) => `Last turn: ${name} cannot bank yet`,
  },
  noWinner: "No winner",
  nobodyPlayed: "No turn was played.",
  oldResult: "An old result: only the totals are known.",
  firstThere: "The totals are equal, and the first there wins.",
  mustPlay: "A player who had no turn cannot win.",
  endedEarly: "The game was ended early.",
  mostPoints: "The highest total after the last round.",
  whoStarts: "Who starts?",
  seeSheet: "The sheet",
  wins: (/** @type {string[]} */ names) =>
    names.length > 1 ? `${names.join(" and ")} share the win!` : `${names[0]} wins!`,
  manyWin: (/** @type {number} */ players) => `${players} players share the win!`,
  rematch: "Rematch",
  toRematch: "Go to the rematch",

  undo: "Undo",
  redo: "Redo",
  undoRematch: "Undo the rematch",
  undoRematchHelp:
    "Nothing has been played in this game. It is removed, and the last game comes back.",
  reopenHelp: "This game is over. An undo can open it again, and change the leaderboard.",
  /** @type {Record<string, (name: string, what: string) => string>} */
  entries: {
    roll: (name, dice) => `${name}'s roll ${dice}`,
    keep: (name, dice) => `${name}'s keep ${dice}`,
    bank: (name, points) => `${name}'s bank${points && ` of ${points}`}`,
    declare_farkle: (name) => `${name}'s farkle`,
    declare_turn: (name) => `${name}'s turn`,
    piggyback: (name) => `${name} taking over`,
    join: (name) => `${name || "a player"} joining`,
    change_player: (name) => `the change to ${name}`,
    remove_player: (name) => `removing ${name || "a player"}`,
    change_game: () => "the change to the game",
    adjust: (name) => `the adjustment for ${name}`,
    correct: (name) => `the correction for ${name}`,
    insert_turn: () => "the forgotten turn",
    remove_turn: () => "removing a turn",
    finish: () => "ending the game",
  },
});
