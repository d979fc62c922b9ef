/** @typedef {Record<string, string>} Names */

export const english = () => ({
  newGame: "New game",
  games: "Games",
  leaderboard: "Leaderboard",
  players: "Players",
  player: (/** @type {number} */ seat) => `Player ${seat}`,
  addPlayer: "Add a player",
  remove: (/** @type {number} */ seat) => `Remove player ${seat}`,
  whoPlays: "Who is playing?",
  rules: "Rules",
  rulesAre: (/** @type {string} */ name) => `Rules: ${name}`,
  scoring: "Scoring table",
  houseRules: "House rules",
  seatKnown: (/** @type {string} */ name) => `Add ${name}`,
  full: (/** @type {number} */ seats) => `A game seats ${seats} at most.`,
  start: "Start the game",
  resume: "Resume",
  /** @type {Names} */
  statuses: { playing: "In play", final_round: "Final round", finished: "Finished" },
});
