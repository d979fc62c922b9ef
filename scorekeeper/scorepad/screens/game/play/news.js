// What has just happened, large enough for the whole table to see.

import { h } from "../../../ui/dom.js";
import { nameOf, shortNameOf } from "../../../ui/names.js";
import { dice } from "../../../ui/pictures.js";
import { number, words } from "../../../words/words.js";
import { worth } from "./worth.js";

/**
 * @import { Game } from "../../../api/types.js"
 * @import { Child } from "../../../ui/dom.js"
 * @import { Play } from "./preview.js"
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

/** @param {Play} play @param {string} headline an undo or a change of the table that has just been made */
export function news(play, headline) {
  const { game, turn, preview } = play;
  const scoring = scoringDice(play);
  if (scoring) return banner(preview.hot ? "hot" : "quiet", "", scoring);
  // Dice that do not score may be the start of a whole roll, so they are no fault yet.
  if (preview.dice.length && !turn.roll)
    return banner("quiet", "", words.toWholeRoll(turn.dice_left - preview.dice.length));
  return headline ? banner("quiet", "", headline) : latest(game);
}

/** What a screen reader says of the tray. It is quiet on the way to a whole roll. @param {Play} play */
export function trayInWords(play) {
  const { digits, points } = play.preview;
  return digits ? number(points) : scoringDice(play);
}

/** What the chosen dice are worth, or "" if that is not known yet. @param {Play} play */
function scoringDice({ session, game, turn, preview: { dice, keep, hot } }) {
  if (hot) return `${words.hotDice} ${worth(session, game, keep ? dice : (game.last?.keep ?? []))}`;
  return keep || (turn.roll && dice.length) ? worth(session, game, dice) : "";
}

/** The last move and the winner. @param {Game} game a finished one */
export const finalNews = (game) => [latest(game), banner("winner", result(game), whyItEnded(game))];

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
