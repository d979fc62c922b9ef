// The parts of the API's replies that the scorepad uses. /openapi.json has them all.

/**
 * @typedef {Record<string, any>} Rules
 * @typedef {{ id: number, name: string, total: number, rank: number, active: boolean, opened: boolean, played: boolean, began: boolean, farkles_in_a_row: number, reached_at: number }} Player
 * @typedef {{ dice: number[], points: number, dice_left: number }} KeepOption
 * @typedef {{ name: string, dice: number[], points: number, wins?: boolean }} Combination
 * @typedef {{ score: boolean, manage: boolean }} Access
 *
 * @typedef {object} Turn
 * @property {number} round
 * @property {number} player
 * @property {number} points
 * @property {number} minimum
 * @property {number} number
 * @property {{ points: number, dice_left: number } | null} offer
 * @property {number} taken_over
 * @property {number} penalty
 * @property {number[]} to_come
 * @property {number} dice_left
 * @property {boolean} hot_dice
 * @property {number} needed_to_lead
 * @property {number[] | null} roll
 * @property {KeepOption[]} keep_options
 * @property {number[][]} bankable_keeps
 *
 * @typedef {object} Last
 * @property {number} turn
 * @property {number} player
 * @property {string} outcome
 * @property {number[] | null} dice
 * @property {number[] | null} keep
 * @property {number} points
 * @property {number} change
 *
 * @typedef {object} Game
 * @property {string} id
 * @property {string | null} name
 * @property {number} version
 * @property {string} status
 * @property {boolean} open
 * @property {Rules} rules
 * @property {Player[]} players
 * @property {Turn | null} turn
 * @property {Last | null} last
 * @property {string[]} allowed
 * @property {{ version: number, type: string, player: number | null } | null} undoable
 * @property {number[]} winners
 * @property {string | null} rematch
 * @property {string} created_at
 * @property {string} updated_at
 * @property {boolean} counted
 * @property {{ version: number, type: string, player: number | null } | null} redoable
 * @property {{ started_by: number, remaining: number[] } | null} final_round
 *
 * @typedef {object} FinishedTurn
 * @property {number} number
 * @property {number} round
 * @property {number} player
 * @property {string} outcome
 * @property {number} change
 * @property {number} total
 * @property {number} points
 * @property {number} taken_over
 *
 * @typedef {{ player: number, points: number, note: string | null, after_turn: number, total: number }} Adjustment
 * @typedef {{ type: string, dice?: number[], keep?: number[], bank?: boolean, points?: number }} Move
 * @typedef {{ rules: Rules, combinations: Combination[], keeps: { dice: number[], points: number }[] }} ScoringTable
 * @typedef {Record<string, any>} Schemas
 *
 * @typedef {object} Figures
 * @property {number | null} farkle_rate
 * @property {number | null} average_turn
 * @property {number | null} best_turn
 * @property {number} hot_dice
 * @property {number} points_lost
 * @property {number | null} luck
 *
 * @typedef {object} Choice
 * @property {number[] | null} keep
 * @property {string} action
 * @property {number} farkle_chance
 * @property {number} expected_points
 * @property {number} lead_chance
 *
 * @typedef {{ version: number, objective: string, options: Choice[] }} Advice
 */

export {};
