// After the game: who was winning, the turn that decided it, and how well each one played.

import { Refusal } from "../../../api/http.js";
import { h } from "../../../ui/dom.js";
import { shortNameOf } from "../../../ui/names.js";
import { dice } from "../../../ui/pictures.js";
import { explain, language, optionName, percent, words } from "../../../words/words.js";
import { likelihood, wantsOdds } from "../play/advice.js";
import { chart, dotted, missing } from "./charts.js";

/**
 * @import { Game, Schemas } from "../../../api/types.js"
 * @import { Session } from "../../../sync/session.js"
 * @import { Point } from "./charts.js"
 */

const MISTAKES_SHOWN = 5; // or one for each player, if that is more
const SLIGHT = 0.001;
const DECISIVE = 0.05;

const said = words.review;
const finely = new Intl.NumberFormat(language, { style: "percent", minimumFractionDigits: 1 })
  .format;

/** @param {Session} session @param {Game} game @param {boolean} scoring */
export function review(session, game, scoring) {
  if (game.turn && !wantsOdds(scoring)) return missing(said.notYet, said.turnOnOdds);
  /** @type {Schemas["Review"] | Refusal | undefined} */
  const found = session.fetched("review");
  if (!found) return missing(said.notYet, said.underWay);
  if (found instanceof Refusal) return missing(said.none, whyNot(found));
  if (!found.turns.length) return missing(said.none, said.noTurns);
  return h(
    "div.review",
    {},
    chances(game, found.turns, session.turns),
    accuracies(game, found),
    costliest(game, found, session.turns),
  );
}

/** @param {Refusal} refusal */
function whyNot(refusal) {
  const { code, rule } = refusal.problem;
  if (code === "chances_unavailable") return said.notCovered(optionName(rule));
  return code === "game_too_long" ? said.tooLong : explain(refusal);
}

/** @param {Schemas["PlayerChance"][]} chances @param {number | undefined} id */
const chanceOf = (chances, id) => chances.find(({ player }) => player === id)?.win_chance;

/** @param {Game} game @param {Schemas["ReviewedTurn"][]} turns @param {Session["turns"]} sheet */
function chances(game, turns, sheet) {
  const winner = game.winners.length === 1 ? game.winners[0] : undefined;
  const decided = decidingTurn(turns, sheet, winner);

  /** What happens between turns, an early end too, is a step straight up or down. @param {number} id */
  function of(id) {
    const result = game.winners.includes(id) ? 1 / game.winners.length : 0;
    const points = turns.flatMap(({ number, chances_before, chances }) => [
      [number - 1, chanceOf(chances_before, id)],
      [number, chanceOf(chances, id)],
    ]);
    if (!game.turn) points.push([turns.length, result]);
    const line = /** @type {Point[]} */ (points.filter(([, chance]) => chance !== undefined));
    /** @type {Point | undefined} */
    const mark = decided && id === winner ? [decided.turn.number, decided.to] : undefined;
    return { line, mark };
  }

  const rounds = sheet
    .filter(({ number, round }) => number <= turns.length && round !== sheet[number]?.round)
    .map(({ number, round }) => ({ at: number, round }));
  const levels = [0, 0.5, 1].map((value) => ({ value, text: percent(value) }));
  const plan = { label: said.chances, height: 170, end: turns.length, levels, rounds, of };
  return h(
    "section.card.race.chances",
    {},
    h("h3", {}, said.chances),
    chart(game, { ...plan, range: [0, 1] }),
    decided &&
      h(
        "p",
        {},
        h("b", {}, said.decided(decided.turn.round)),
        ` ${said.turn(shortNameOf(game, decided.turn.player), decided.turn.change)} `,
        said.swing(
          shortNameOf(game, winner ?? null),
          likelihood(decided.from),
          likelihood(decided.to),
        ),
      ),
  );
}

/**
 * The turn that did most for the winner's chance. A forfeit is the table's doing, not the turn's.
 * @param {Schemas["ReviewedTurn"][]} turns
 * @param {Session["turns"]} sheet
 * @param {number | undefined} winner
 */
function decidingTurn(turns, sheet, winner) {
  const swings = turns.flatMap(({ number, chances_before, chances }) => {
    const turn = sheet[number - 1];
    const [from = 0, to = 0] = [chances_before, chances].map((all) => chanceOf(all, winner));
    return turn && turn.outcome !== "forfeited" && to - from >= DECISIVE
      ? [{ turn, from, to }]
      : [];
  });
  return swings.sort((one, other) => other.to - other.from - (one.to - one.from))[0];
}

/** @param {Game} game @param {Schemas["Review"]} review */
function accuracies(game, { players }) {
  const ranked = [...players].sort((one, other) => (other.accuracy ?? -1) - (one.accuracy ?? -1));
  const judged = ranked.filter(({ accuracy }) => accuracy !== null);
  if (!judged.length && players.some((player) => player.unseen_decisions))
    return h("p.card.missing", {}, said.noDice);
  const shown = (/** @type {number | null} */ share = null) =>
    share === null ? "–" : finely(share);
  const best = judged
    .filter(({ accuracy }) => shown(accuracy) === shown(judged[0]?.accuracy))
    .map(({ player }) => shortNameOf(game, player));
  const rows = ranked.map(({ player, decisions, accuracy }) =>
    h(
      "li",
      {},
      dotted(game, player),
      h("small", {}, said.decisions(decisions)),
      h("b", {}, shown(accuracy)),
    ),
  );
  return h(
    "section.card.play",
    {},
    // One who alone can be judged has beaten nobody.
    h("h3", {}, judged.length > 1 ? said.playedBest(best) : said.accuracy),
    h("p", {}, h("small", {}, said.scale, judged.length < players.length && ` ${said.tooLittle}`)),
    h("ol", {}, rows),
  );
}

/**
 * Everyone's own worst, and then the table's next worst while there is room.
 * @param {Game} game
 * @param {Schemas["Review"]} review
 * @param {Session["turns"]} sheet
 */
function costliest(game, { players, mistakes }, sheet) {
  const own = players.flatMap(({ worst }) => worst ?? []);
  const others = mistakes.filter(
    (one) => one.cost >= SLIGHT && one !== mistakes.find(({ player }) => player === one.player),
  );
  const rows = [...own, ...others]
    .slice(0, Math.max(MISTAKES_SHOWN, own.length))
    .sort((one, other) => other.cost - one.cost)
    .map(({ turn, player, roll, chosen, best, cost }) => {
      const kept = (/** @type {Schemas["Play"]} */ { keep }) =>
        words.advice.dice(keep ?? [], keep?.length === roll.length);
      const lost = cost < SLIGHT ? `<${finely(SLIGHT)}` : `−${finely(cost)}`;
      return h(
        "li",
        {},
        h("div.row", {}, dotted(game, player), dice(roll), h("b", {}, lost)),
        h(
          "p",
          {},
          `${said.when(sheet[turn - 1]?.round ?? 0)} `,
          `${said.chose(kept(chosen), chosen.action === "bank", chosen.points)} `,
          h("b", {}, said.better(kept(best), best.action === "bank", best.points)),
        ),
      );
    });
  return (
    rows.length > 0 && h("section.card.mistakes", {}, h("h3", {}, said.mistakes), h("ol", {}, rows))
  );
}
