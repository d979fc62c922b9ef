// What the scorer has tapped and not yet entered: dice, the keep of a roll, or the digits of a score.
//
// Each is filed under the point in the game that it belongs to, and stays there once the move is
// made. That is how an undo or a reload brings it back.

import { recall, remember } from "../../../api/storage.js";
import { isTurnMove, turnsAdded } from "../../../forecast/referee.js";
import { pointOf } from "../../../sync/game.js";
import { withDigits } from "../../../ui/keypad.js";

/** @import { Game, Turn } from "../../../api/types.js" */

const MOST_POINTS_KEPT = 100;
const MOST_GAMES_KEPT = 50;

export class Tray {
  /** Faces where a roll is due, and places in the roll where one waits. @type {Map<string, number[]>} */
  #dice;
  /** @type {Map<string, string>} */
  #digits;
  /** The point in the game that the tray is for. */
  #point = "";
  /** False while the tray holds only what another phone's undo has put there. */
  #own = true;
  #byPoints;
  #id;
  #changed;
  /**
   * Whether the next digit lengthens the score. One that was refused, or that an undo or a reload
   * brought back, is replaced instead, so that 350 and then 600 never make 350,600.
   */
  typing = false;
  /** When a last die filled the tray and so entered a roll, by `performance.now()`. */
  filledAt = -Infinity;
  /** When the points last came back by themselves after a turn with dice. */
  flippedAt = -Infinity;

  /** @param {string} id the game's @param {() => void} changed */
  constructor(id, changed) {
    const stored = recall("tray");
    const { notes = [], digits = [] } = stored?.id === id ? stored : {};
    this.#id = id;
    this.#changed = changed;
    this.#dice = new Map(notes);
    this.#digits = new Map(digits);
    // A game that is new to this phone, such as a rematch, is entered as the last one was.
    const pads = storedPads();
    this.#byPoints = (pads.find(([game]) => game === id) ?? pads.at(-1))?.[1] ?? false;
    this.#storePad();
  }

  /** Undefined until something is tapped at this point of the game. */
  get dice() {
    return this.#dice.get(this.#point);
  }

  get digits() {
    return this.#digits.get(this.#point) ?? "";
  }

  /** @param {number[]} dice */
  setDice(dice) {
    this.#own = true;
    this.#file(this.#dice, dice);
    this.#changed();
  }

  /** @param {string} digits */
  setDigits(digits) {
    this.#own = true;
    this.typing = digits !== "";
    this.#file(this.#digits, digits || undefined);
    this.#changed();
  }

  /** @param {string} digits */
  addDigits(digits) {
    this.setDigits(withDigits(this.typing ? this.digits : "", digits));
  }

  /** A turn that began with dice is played out with dice, whichever pad is chosen. @param {Game} game */
  onPointsPad(game) {
    return this.#byPoints && game.allowed.includes("declare_turn");
  }

  /** @param {boolean} byPoints */
  choosePad(byPoints) {
    this.#byPoints = byPoints;
    this.#storePad();
    this.setDigits("");
  }

  /**
   * Sets the tray for the point that the game has come to, whichever phone took it there.
   * @param {Game | null} before
   * @param {Game} game
   * @param {boolean} elsewhere whether it was another phone
   * @returns {boolean} whether that phone's move has cost this one what it had tapped
   */
  follow(before, game, elsewhere) {
    const { id, turn, undoable, redoable } = game;
    const point = turn ? pointOf(turn) : "";
    if (before?.turn && !this.onPointsPad(before) && this.onPointsPad(game))
      this.flippedAt = performance.now();
    if (id === this.#id && point === this.#point) return false;
    this.#id = id; // a new game gets its id from the server
    let lost = false;
    if (point !== this.#point) {
      const { dice, digits } = this;
      this.#point = point;
      this.typing = false;
      const undone = redoable && redoable.version === before?.undoable?.version;
      const redone = undoable && undoable.version === before?.redoable?.version;
      const along = before && movedAlong(before, game, undone ? redoable : undoable);
      if (!along) {
        lost = elsewhere && this.#own && Boolean(dice?.length || digits);
        this.#own = !elsewhere;
      }
      if (along) {
        this.#file(this.#dice, dice);
        this.#file(this.#digits, digits || undefined);
      } else if (turn && undone) {
        // After a correction, `last` may tell of another player's dice under this turn's number.
        const taps = isTurnMove(redoable) ? tapsOf(before.last, turn) : undefined;
        this.#file(this.#dice, this.dice ?? taps);
      } else if (before && !redone) for (const map of [this.#dice, this.#digits]) map.delete(point);
    }
    this.#store();
    return lost;
  }

  /** @template T @param {Map<string, T>} map @param {T | undefined} value */
  #file(map, value) {
    map.delete(this.#point); // so that it counts as the newest
    if (value !== undefined) map.set(this.#point, value);
    this.#store();
  }

  #store() {
    const [notes, digits] = [this.#dice, this.#digits].map((map) =>
      [...map].slice(-MOST_POINTS_KEPT),
    );
    remember("tray", { id: this.#id, notes, digits });
  }

  #storePad() {
    const others = storedPads().filter(([game]) => game !== this.#id);
    remember("pads", [...others, [this.#id, this.#byPoints]].slice(-MOST_GAMES_KEPT));
  }
}

/** Whether each game is entered by points, the latest opened last. @returns {[string, boolean][]} */
const storedPads = () => recall("pads") ?? [];

/**
 * What would have been tapped for a move that was entered on another phone.
 * @param {Game["last"]} move
 * @param {Turn} turn as it was before that move
 */
function tapsOf(move, turn) {
  if (move?.turn !== turn.number) return undefined;
  if (turn.roll) return move.keep ? placesOf(move.keep, turn.roll) : undefined;
  if (!move.dice) return move.keep ?? undefined;
  return move.keep ? undefined : move.dice.slice(0, -1);
}

/** The places of some dice in a roll, both sorted. @param {number[]} dice @param {number[]} roll */
export function placesOf(dice, roll) {
  const wanted = [...dice];
  return roll.flatMap((face, place) => (face === wanted[0] && wanted.shift() ? [place] : []));
}

/**
 * Whether the turn in progress has only gone to another number and player, tray and all.
 * @param {Game} before
 * @param {Game} game
 * @param {Game["undoable"]} move the one that was just made or taken back
 */
function movedAlong({ turn: was, version }, game, move) {
  const shifts = game.version === version + 1 && move && turnsAdded(move) !== 0;
  const { turn } = game;
  if (!shifts || !was || !turn) return false;
  return pointOf({ ...was, number: turn.number, player: turn.player }) === pointOf(turn);
}
