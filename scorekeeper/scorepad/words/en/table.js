/** @param {(value: number) => string} n formats a number */
export const english = (n) => ({
  name: "Name",
  rename: (/** @type {string} */ name) => `Rename ${name}`,
  sitOut: "Sit out",
  comeBack: "Come back",
  sitOutForfeits: (/** @type {string} */ name, /** @type {number} */ points) =>
    `${name} gives up this turn${points ? `, and its ${n(points)} points` : ""}.`,
  sitOutForGood: "The target has been reached, so nobody can come back.",
  removeNamed: (/** @type {string} */ name) => `Remove ${name}`,
  removeHelp: "They have had no turn, and leave no trace on the sheet.",
  oneMoreSeat: (/** @type {number} */ seats) =>
    `The rules seat ${seats}, so saving adds a seat. Name`,
  seats: "Change the order",
  seatsHelp: "Whoever is up stays up. Nobody loses a turn or gets two.",
  moveSeat: {
    up: (/** @type {string} */ name) => `Move ${name} up`,
    down: (/** @type {string} */ name) => `Move ${name} down`,
  },
  changeRules: "Change the rules",
  changeRulesHelp: "They apply from now on. Earlier turns stay as they were scored.",
  adjust: "Adjust a total",
  adjustHelp: "For a head start, a fine or a rule of your own. It is not a turn.",
  addPoints: "Add",
  takePoints: "Take away",
  reason: "Why (optional)",
  betweenTurns: "The order and the rules can be changed between turns.",
  closedNow: "The target has been reached, so the players and the rules stay as they are.",
  nameGame: "Name the game",
  finish: "End the game now",
  finishHelp: "Points that are not banked lapse, and the highest total wins.",
  delete: "Delete the game",
  deleteHelp: "It is gone for everyone, and cannot be brought back.",
});
