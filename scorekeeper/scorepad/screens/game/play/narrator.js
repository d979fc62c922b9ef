// Putting each change of the game into words, for a screen reader and for the loudspeaker.

import { isTurnMove, turnsFinished } from "../../../forecast/referee.js";
import { h } from "../../../ui/dom.js";
import { nameOf, shortNameOf } from "../../../ui/names.js";
import { words } from "../../../words/words.js";
import { result } from "./news.js";
import { isLastRound, lastTurn } from "./turn.js";
import { latestMove, undoneMove } from "./undo.js";

/** @import { Game, SheetTurn } from "../../../api/types.js" */

export class Narrator {
  /** The latest undo or change of the table in a few words, until there is other news. */
  headline = "";
  /** The number of the last turn that has been told, or that was over before the game was opened. */
  #turnsTold = Infinity;
  #lastRoundTold = false;
  #text = "";
  /** Counts what has been told, so that a screen reader repeats a sentence that comes twice. */
  #count = 0;
  #say;

  /** @param {(text: string) => void} say */
  constructor(say) {
    this.#say = say;
  }

  /**
   * @param {Game | null} before the game at the last drawing
   * @param {Game} game
   * @param {SheetTurn[]} sheet
   */
  follow(before, game, sheet) {
    const finished = turnsFinished(game);
    if (!before) this.#lastRoundTold = isLastRound(game);
    if (before && before.version !== game.version) {
      this.headline = changeBetween(before, game, shortNameOf);
      if (this.headline) {
        this.#turnsTold = finished;
        const totals = newTotals(before, game);
        this.#tell(game, [changeBetween(before, game, nameOf), ...totals], words.isUp);
      }
    } else if (before && newTotals(before, game).length) {
      // The phone has given up its own version of the game for the server's.
      this.#tell(game, newTotals(before, game), words.isUp);
    }
    this.#turnsTold = Math.min(this.#turnsTold, finished);
    const fresh = sheet.filter(({ number }) => number > this.#turnsTold);
    if (fresh.at(-1)?.number !== finished) return; // nothing new, or the sheet is on its way
    this.#turnsTold = finished;
    // After a long time away, the last round is enough.
    const turns = fresh.slice(-game.players.length).map((turn) => told(game, turn));
    this.#tell(game, turns, (name) => `${name}.`);
  }

  /** @param {Game} game one that has just begun */
  begin(game) {
    this.#tell(game, [words.hasBegun], words.isUp);
  }

  /** What only a screen reader gets. @param {string} tray what is in the tray, in words */
  draw(tray) {
    const latest = h("p", { "data-key": this.#count }, this.#text);
    return h("div.unseen", { "aria-live": "polite" }, latest, h("p", {}, tray));
  }

  /** @param {Game} game @param {string[]} sentences @param {(name: string) => string} naming who is up */
  #tell(game, sentences, naming) {
    const last = isLastRound(game);
    const warning = last && !this.#lastRoundTold ? [words.finalRound] : [];
    this.#lastRoundTold = last;
    this.#text = [...sentences, ...warning, whatNext(game, naming)].join(" ");
    this.#count++;
    this.#say(this.#text);
  }
}

/**
 * An undo, a correction or a change of the table in words, and "" for ordinary play.
 * @param {Game} before
 * @param {Game} game
 * @param {typeof nameOf} naming
 */
function changeBetween(before, game, naming) {
  const [was, is] = [before.undoable?.version ?? 0, game.undoable?.version ?? 0];
  if (game.redoable && is < was) {
    const single = game.redoable.version === was;
    return words.undone(single ? latestMove(before, naming) : undoneMove(game, naming));
  }
  const ofTable = game.undoable && is > was && !isTurnMove(game.undoable);
  return ofTable ? words.done(latestMove(game, naming)) : "";
}

/** @param {Game} before @param {Game} game */
const newTotals = (before, game) =>
  game.players
    .filter(({ id, total }) => before.players.some((old) => old.id === id && old.total !== total))
    .map(({ name, total }) => words.hasTotal(name, total));

/** @param {Game} game @param {SheetTurn} turn */
function told(game, { player, outcome, points, change, total }) {
  const name = nameOf(game, player);
  if (outcome === "won") return words.wonAtOnce(name);
  if (outcome === "overshot") return words.overshot(name);
  if (outcome === "forfeited") return words.forfeited(name, points);
  return words.spoken(name, outcome === "farkle", change, total);
}

/** Who is up and, on a last turn, what they need. Or else who won. @param {Game} game @param {(name: string) => string} naming */
export function whatNext(game, naming) {
  const { turn } = game;
  if (!turn) return result(game);
  const name = nameOf(game, turn.player);
  if (!isLastRound(game)) return naming(name);
  const standing = { points: turn.points, bankable: game.allowed.includes("bank") };
  return `${lastTurn(game, turn, name, standing)}.`;
}
