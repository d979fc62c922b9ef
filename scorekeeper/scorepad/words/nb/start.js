/** @type {typeof import("../en/start.js").english} */
export const bokmal = () => ({
  newGame: "Nytt spill",
  games: "Spill",
  leaderboard: "Toppliste",
  players: "Spillere",
  player: (seat) => `Spiller ${seat}`,
  addPlayer: "Legg til spiller",
  remove: (seat) => `Fjern spiller ${seat}`,
  rules: "Regler",
  scoring: "Poengtabell",
  houseRules: "Husregler",
  seatKnown: (name) => `Legg til ${name}`,
  full: (seats) => `Et spill har plass til høyst ${seats}.`,
  start: "Start spillet",
  resume: "Fortsett",
  statuses: { playing: "Pågår", final_round: "Siste runde", finished: "Ferdig" },
});
