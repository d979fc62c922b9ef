// Whose turn it is, and what the rules bar, cost or ask of that player now.

import { mustKeep, stakes } from "../../../forecast/implied.js";
import { h } from "../../../ui/dom.js";
import { colourOf, nameTag } from "../../../ui/names.js";
import { dice } from "../../../ui/pictures.js";
import { number, words } from "../../../words/words.js";
import { entering, padButton } from "./button.js";

/**
 * @import { Game, Turn } from "../../../api/types.js"
 * @import { Play } from "./preview.js"
 */

/** The most that a bank can score. @param {Game} game @param {Turn} turn */
export const roomOf = (game, turn) => stakes({ ...game, turn }).room;

/** @param {Play} play @param {boolean} scoring */
export function turnLine(play, scoring) {
  const { game, turn } = play;
  const { points } = scoring ? play.preview : turn;
  const fine = turn.penalty > 0 && words.farkleCosts(turn.penalty);
  const notes = [bankNote(play), fine].filter(Boolean);
  return h(
    "div.turn",
    { class: colourOf(turn.player) },
    h(
      "div.row",
      {},
      h("h2.grow", {}, nameTag(game, turn.player)),
      !scoring && turn.roll && dice(turn.roll),
      (scoring && takeOver(play)) ||
        h("p.gathered", {}, h("small", {}, words.thisTurn), " ", h("b", {}, number(points))),
    ),
    h(
      "p.notes",
      {},
      h("span.warning", {}, notes.join(" ")),
      scoring && notes.length < (points ? 1 : 2) && [" ", prompt(play)],
    ),
  );
}

/** It lies above the pad, where it serves both pads and displaces no other button. @param {Play} play */
function takeOver(play) {
  const { offer } = play.turn;
  if (!offer || play.preview.dice.length || play.tray.typing) return null;
  const attributes = { class: "strong offer", "aria-keyshortcuts": "T" };
  const label = words.piggyback(offer.points, offer.dice_left);
  return padButton(play, entering(play, { type: "piggyback" }), attributes, label);
}

/** @param {Play} play */
function prompt({ game, turn, tray }) {
  if (tray.onPointsPad(game)) return words.pointsFirst;
  return !turn.roll && (game.rules.require_dice ? words.toRoll : words.toSetAside)(turn.dice_left);
}

/** Why a bank of these points is not allowed, or would score nothing. @param {Play} play */
export function bankNote({ game, turn, preview }, points = preview.points) {
  const { room, minimum } = stakes({ ...game, turn });
  if (!game.allowed.some((move) => move === "roll" || move === "keep")) return words.tooLong;
  if (preview.hot && game.rules.hot_dice_must_roll) return words.mustRoll;
  if (points < minimum && room < minimum) return words.exactly(room); // the only bank allowed
  if (points > room) return words.wouldOvershoot(room);
  if (points < minimum) {
    const opening = minimum > game.rules.turn_minimum;
    return opening ? words.toOpen(minimum) : words.toBank(minimum);
  }
  if (mustKeep(turn) && !preview.keep) return words.keepFirst;
  return room < Infinity && words.exactly(room);
}

/** @param {Game} game */
export const isLastRound = ({ status, turn, rules }) =>
  status === "final_round" || turn?.round === rules.rounds;

/**
 * What the player needs on their last turn.
 * @param {Game} game
 * @param {Turn} turn
 * @param {string} name
 * @param {{ points: number, bankable: boolean }} standing how the turn stands
 */
export function lastTurn(game, turn, name, { points, bankable }) {
  const room = roomOf(game, turn);
  const short = turn.needed_to_lead - (points - turn.points);
  const said = words.lastTurn;
  if (room < Infinity) return said.exactly(name, room);
  if (short > 0) return said.needs(name, Math.max(short, turn.minimum - points), points > 0);
  const rank = game.players.find(({ id }) => id === turn.player)?.rank;
  if (rank === 1 && !points) return said.leads(name);
  return bankable ? said.mayLead(name) : said.mustRoll(name);
}
