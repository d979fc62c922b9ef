// Whose turn it is, and what the rules bar, cost or ask of that player now.

import { h } from "../../../ui/dom.js";
import { colourOf, nameTag, shortNameOf } from "../../../ui/names.js";
import { dice } from "../../../ui/pictures.js";
import { number, words } from "../../../words/words.js";
import { prospect } from "./keep.js";

/**
 * @typedef {import("../../../api/types.js").Game} Game
 * @typedef {import("../../../api/types.js").Turn} Turn
 * @typedef {import("../../../sync/session.js").Session} Session
 */

/** @param {Game} game @param {Turn} turn */
const playerUp = (game, turn) => game.players.find(({ id }) => id === turn.player);

/** The most that a bank can score. @param {Game} game @param {Turn} turn */
export function roomOf(game, turn) {
  const { exact_target, rounds, target } = game.rules;
  return exact_target && !rounds ? target - (playerUp(game, turn)?.total ?? 0) : Infinity;
}

/** @param {Session} session @param {Game} game @param {Turn} turn @param {boolean} scoring */
export function turnLine(session, game, turn, scoring) {
  const points = scoring ? prospect(game, turn).points : turn.points;
  const notes = [bankNote(game, turn), turn.penalty > 0 && words.farkleCosts(turn.penalty)].filter(
    Boolean,
  );
  const prompt = scoring &&
    !turn.roll && [
      words.toRoll(turn.dice_left),
      game.rules.require_dice && `. ${words.diceRequired}`,
    ];
  return h(
    "div.turn",
    { class: colourOf(turn.player), "aria-live": "polite" },
    h(
      "div.row",
      {},
      h("h2.grow", {}, nameTag(game, turn.player)),
      !scoring && turn.roll && dice(turn.roll),
      h("p.gathered", {}, h("small", {}, words.thisTurn), " ", h("b", {}, number(points))),
    ),
    session.fault
      ? h("p.notes.fault", { role: "alert" }, session.fault)
      : h("p.notes", { class: notes.length > 0 && "warning" }, notes.join(" ") || prompt),
  );
}

/** Why Bank is off, or would score nothing. @param {Game} game @param {Turn} turn */
function bankNote(game, turn) {
  const { points, hot, keep } = prospect(game, turn);
  const room = roomOf(game, turn);
  if (!game.allowed.some((move) => move === "roll" || move === "keep")) return words.tooLong;
  if (hot && game.rules.hot_dice_must_roll) return words.mustRoll;
  if (points > room) return words.wouldOvershoot(room);
  if (points < turn.minimum) {
    const opening = turn.minimum > game.rules.turn_minimum && turn.minimum < room;
    return opening ? words.toOpen(turn.minimum) : words.toBank(turn.minimum);
  }
  if (turn.taken_over && turn.points === turn.taken_over && !keep) return words.keepFirst;
  return room < Infinity && words.exactly(room);
}

/**
 * What the player needs, if this is their last turn.
 * @param {Game} game
 * @param {Turn} turn
 */
export function lastTurn(game, turn) {
  if (game.status !== "final_round" && turn.round !== game.rules.rounds) return null;
  const { points, keep, bankable } = prospect(game, turn);
  const name = shortNameOf(game, turn.player);
  const room = roomOf(game, turn);
  const short = turn.needed_to_lead - (keep?.points ?? 0);
  const said = words.lastTurn;
  if (room < Infinity) return said.exactly(name, room);
  if (short > 0) return said.needs(name, Math.max(short, turn.minimum - points));
  if (playerUp(game, turn)?.rank === 1 && !points) return said.leads(name);
  return bankable ? said.mayLead(name) : said.mustRoll(name);
}
