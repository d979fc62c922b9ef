// Whose turn it is, and what the rules bar, cost or ask of that player now.

import { mustKeep, stakes } from "../../../forecast/implied.js";
import { h } from "../../../ui/dom.js";
import { colourOf, nameTag, shortNameOf } from "../../../ui/names.js";
import { dice } from "../../../ui/pictures.js";
import { number, words } from "../../../words/words.js";
import { prospect } from "./keep.js";
import { onPointsPad } from "./tray.js";

/**
 * @typedef {import("../../../api/types.js").Game} Game
 * @typedef {import("../../../api/types.js").Turn} Turn
 * @typedef {import("../../../sync/session.js").Session} Session
 */

/** The most that a bank can score. @param {Game} game @param {Turn} turn */
export const roomOf = (game, turn) => stakes({ ...game, turn }).room;

/** @param {Session} session @param {Game} game @param {Turn} turn @param {boolean} scoring */
export function turnLine(session, game, turn, scoring) {
  const points = scoring ? prospect(session, game, turn).points : turn.points;
  const notes = [
    bankNote(session, game, turn),
    turn.penalty > 0 && words.farkleCosts(turn.penalty),
  ].filter(Boolean);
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
      : h(
          "p.notes",
          {},
          h("span.warning", {}, notes.join(" ")),
          scoring && notes.length < (points ? 1 : 2) && [" ", prompt(game, turn)],
        ),
  );
}

/** @param {Game} game @param {Turn} turn */
function prompt(game, { roll, dice_left }) {
  if (onPointsPad(game)) return words.pointsFirst;
  return !roll && (game.rules.require_dice ? words.toRoll : words.toSetAside)(dice_left);
}

/** Why Bank is off, or would score nothing. @param {Session} session @param {Game} game @param {Turn} turn */
export function bankNote(session, game, turn) {
  const { points, hot, keep } = prospect(session, game, turn);
  const { room, minimum } = stakes({ ...game, turn });
  if (!game.allowed.some((move) => move === "roll" || move === "keep")) return words.tooLong;
  if (hot && game.rules.hot_dice_must_roll) return words.mustRoll;
  if (points < minimum && room < minimum) return words.exactly(room); // the only bank allowed
  if (points > room) return words.wouldOvershoot(room);
  if (points < minimum) {
    const opening = minimum > game.rules.turn_minimum;
    return opening ? words.toOpen(minimum) : words.toBank(minimum);
  }
  if (mustKeep(turn) && !keep) return words.keepFirst;
  return room < Infinity && words.exactly(room);
}

/**
 * What the player needs, if this is their last turn.
 * @param {Session} session
 * @param {Game} game
 * @param {Turn} turn
 */
export function lastTurn(session, game, turn) {
  if (game.status !== "final_round" && turn.round !== game.rules.rounds) return null;
  const { points, bankable } = prospect(session, game, turn);
  const name = shortNameOf(game, turn.player);
  const room = roomOf(game, turn);
  const short = turn.needed_to_lead - (points - turn.points);
  const said = words.lastTurn;
  if (room < Infinity) return said.exactly(name, room);
  if (short > 0) return said.needs(name, Math.max(short, turn.minimum - points), points > 0);
  const rank = game.players.find(({ id }) => id === turn.player)?.rank;
  if (rank === 1 && !points) return said.leads(name);
  return bankable ? said.mayLead(name) : said.mustRoll(name);
}
