// Entering a turn with one thumb: by its dice, or by its points.
//
// Each button has one place for the whole game, and is switched off rather than replaced. The two
// that end a turn, Farkle and Bank, are at either end of the lowest row.

import { isScore } from "../../../forecast/turns.js";
import { h } from "../../../ui/dom.js";
import { words } from "../../../words/words.js";
import { moving, padButton } from "./button.js";
import { dicePad } from "./dice-pad.js";
import { cycle, prospect } from "./keep.js";
import { eraseDigit, pointsPad } from "./points-pad.js";
import { choosePad, onPointsPad, typed } from "./tray.js";
import { bankNote, roomOf } from "./turn.js";
import { worth } from "./worth.js";

/**
 * @import { Game, Turn } from "../../../api/types.js"
 * @import { Session } from "../../../sync/session.js"
 */

/** @param {Session} session @param {Game} game @param {Turn} turn */
export function pad(session, game, turn) {
  const byPoints = onPointsPad(game);
  const { keep, points, bankable, rollOn, bank } = prospect(session, game, turn);
  /** @param {Parameters<typeof padButton>[1]} act @param {string} kind @param {string} key @param {string} label */
  const action = (act, kind, key, label) =>
    padButton(session, act, { class: kind, "aria-keyshortcuts": key }, label);
  const may = (/** @type {Game["allowed"][number]} */ move) => game.allowed.includes(move);
  const full = !may("roll") && !may("keep");
  const barred = full ? words.tooLong : game.rules.require_dice && words.diceRequired;
  const farkle = may("declare_farkle") && moving(session, { type: "declare_farkle" });
  const switchPad = may("declare_turn") && (() => choosePad(session, !byPoints));
  const whyNot = whyNoMove(session, game, turn);
  return [
    byPoints ? pointsPad(session, game, turn) : dicePad(session, game, turn),
    h(
      "div.actions.of-turn",
      {},
      action(farkle || barred || words.rollScores, "danger", "F", words.farkle),
      action(
        switchPad || barred || words.begun,
        "other-pad",
        "P",
        byPoints ? words.byDice : words.paper,
      ),
      byPoints
        ? eraseDigit(session)
        : action(
            keep ? moving(session, rollOn) : whyNot || words.diceFirst,
            "strong",
            "R",
            words.rollOn(keep?.dice_left ?? 0),
          ),
      action(
        bankable
          ? moving(session, bank)
          : whyNot || bankNote(session, game, turn) || words.diceFirst,
        points > roomOf(game, turn) ? "danger" : "main",
        "B",
        words.bank(points),
      ),
    ),
  ];
}

/** What is wrong with the dice or the digits that have been tapped. @param {Session} session @param {Game} game @param {Turn} turn */
function whyNoMove(session, game, turn) {
  const { dice, keep, points } = prospect(session, game, turn);
  if (onPointsPad(game)) return typed ? !isScore(points) && words.badPoints : words.pointsFirst;
  if (keep || !dice.length) return false;
  return game.rules.require_dice && !turn.roll ? words.diceRequired : worth(session, game, dice);
}

/**
 * Keys 1 to 6 change the keep of a roll. Any other key presses the button that names it.
 * @param {Session} session
 * @param {string} key
 */
export function onKey(session, key) {
  const turn = session.game?.turn;
  if (turn?.roll?.includes(Number(key))) return cycle(session, turn, Number(key));
  buttonFor(key)?.click();
  if (typed && /^\d$/.test(key)) buttonFor("B")?.focus(); // so that Enter banks
}

/** @param {string} key @returns {HTMLElement | null} */
const buttonFor = (key) => document.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}" i]`);
