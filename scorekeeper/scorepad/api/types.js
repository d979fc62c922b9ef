// Short names for the API's types. `npm --prefix .ci run types` generates them from the spec.

/** @typedef {import("../../../.ci/api.d.ts").components["schemas"]} Schemas */

/**
 * @typedef {Schemas["Adjustment"]} Adjustment
 * @typedef {Schemas["Advice"]} Advice
 * @typedef {Schemas["Choice"]} Choice
 * @typedef {Schemas["Export"]} Export
 * @typedef {Schemas["FinishedTurn"]} FinishedTurn
 * @typedef {Schemas["Game"]} Game
 * @typedef {Schemas["Last"]} Last
 * @typedef {Schemas["Player"]} Player
 * @typedef {Schemas["Preset"]} Preset
 * @typedef {Schemas["Rules"]} Rules
 * @typedef {Schemas["ScoringTable"]} ScoringTable
 * @typedef {Schemas["Turn"]} Turn
 * @typedef {Schemas["Event"]} LogEntry
 * @typedef {Schemas["Rights"]} Access
 * @typedef {Schemas["ScoringKeep"]} Keep
 * @typedef {Omit<Schemas["PlayerStats"], "player">} Figures
 * @typedef {Omit<FinishedTurn, "rolls" | "declared">} SheetTurn what the page keeps of a turn
 * @typedef {import("./http.js").Refusal["problem"]} Problem
 *
 * @typedef {Exclude<keyof Schemas["Move"], "type">} MoveField
 * @typedef {{ type: string } & { [F in MoveField]?: NonNullable<Schemas["Move"][F]> }} Move
 */

export {};
