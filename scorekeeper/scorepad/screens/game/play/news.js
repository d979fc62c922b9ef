// What has just happened, large enough for the whole table to see.

import { h } from "../../../ui/dom.js";
import { nameOf, shortNameOf } from "../../../ui/names.js";
import { dice } from "../../../ui/pictures.js";
import { words } from "../../../words/words.js";
import { prospect } from "./keep.js";
import { worth } from "./worth.js";

/**
 * @typedef {import("../../../api/types.js").Game} Game
 * @typedef {import("../../../sync/session.js").Session} Session
 * @typedef {import("../../../ui/dom.js").Child} Child
 */

/** @param {string} kind @param {Child} title @param {string} text @param {unknown} [key] */
const banner = (kind, title, text, key = kind) =>
  h(
    "p.banner",
    { class: kind, "data-key": key },
    title && h("strong", {}, title),
    " ",
    h("span", {}, text),
  );

/** @param {Session} session @param {Game} game */
export function news(session, game) {
  const { turn } = game;
  if (!turn) return [latest(game), banner("winner", result(game), whyItEnded(game))];
  const { dice, keep, hot } = prospect(session, game, turn);
  const named = worth(session, game, hot && !keep ? (game.last?.keep ?? []) : dice);
  if (hot) return banner("hot", "", `${words.hotDice} ${named}`);
  const mayBeKept = dice.length > 0 && (turn.roll || !game.rules.require_dice);
  return mayBeKept ? banner("quiet", "", named) : latest(game);
}

/** An old result, which came without its turns. @param {Game} game */
export const totalsOnly = (game) => !game.last && game.winners.length > 0;

/** @param {Game} game a finished one */
export function result(game) {
  const names = game.winners.map((id) => nameOf(game, id));
  if (names.length > 2) return words.manyWin(names.length);
  return names.length ? words.wins(names) : words.noWinner;
}

/** @param {Game} game */
function whyItEnded({ last, players, rules, undoable, winners }) {
  const best = players.find(({ id }) => id === winners[0]);
  if (!best) return words.nobodyPlayed;
  if (!last) return words.oldResult;
  if (last.outcome === "won") return "";
  const passedOver = players.filter(
    ({ id, total }) => !winners.includes(id) && total >= best.total,
  );
  if (passedOver.length)
    return passedOver.some(({ played }) => played) ? words.firstThere : words.mustPlay;
  if (undoable?.type === "finish") return words.endedEarly;
  if (rules.rounds) return words.mostPoints;
  return best.total >= rules.target ? "" : words.endedEarly;
}

/** @param {Game} game */
function latest(game) {
  const { last } = game;
  if (!last) return null;
  const name = shortNameOf(game, last.player);
  // The dice are shown because a farkle or a win may be a typo.
  const shown = last.dice ?? last.keep;
  const roll = shown && dice(shown);
  const loss = last.change
    ? words.fined(name, -last.change, game.rules.farkle_penalty_after)
    : words.loses(name, last.points);
  switch (last.outcome) {
    case "banked":
      return banner("quiet", "", words.banked(name, last.change));
    case "piggybacked":
      return banner("quiet", "", words.tookOver(name, last.points));
    case "forfeited":
      return banner("quiet", "", words.forfeited(name, last.points));
    case "won":
      return banner("hot", roll, words.wonAtOnce(name));
    case "overshot":
      return banner("farkle", "", words.overshot(name), last.turn);
    case "farkle":
      return banner("farkle", [words.farkled, roll], loss, last.turn);
    default:
      return null;
  }
}
