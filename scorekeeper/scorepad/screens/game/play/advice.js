// During play: one sentence of advice for whoever asks, and each player's chance.

import { isRefusal, Refusal } from "../../../api/http.js";
import { recall, remember } from "../../../api/storage.js";
import { h } from "../../../ui/dom.js";
import { explain, percent, words } from "../../../words/words.js";

/**
 * @import { Game, Schemas, Turn } from "../../../api/types.js"
 * @import { Session } from "../../../sync/session.js"
 */

/** A scorer who has not asked for odds sees none during play. @param {boolean} scoring */
export const wantsOdds = (scoring) => !scoring || Boolean(recall("odds"));

/** What is not certain never reads as if it were. @param {number} chance */
export function likelihood(chance) {
  if (chance > 0 && chance < 0.01) return `<${percent(0.01)}`;
  return chance > 0.99 && chance < 1 ? `>${percent(0.99)}` : percent(chance);
}

/** @param {Session} session */
export function oddsButton(session) {
  const on = wantsOdds(true);
  const onclick = () => {
    remember("odds", !on);
    session.update({});
  };
  return h("button.plain.odds-switch", { "aria-pressed": String(on), onclick }, words.odds);
}

/** @param {Session} session @param {Game} game @param {number} id @param {boolean} scoring */
export function chanceOf(session, game, id, scoring) {
  if (!game.turn || !wantsOdds(scoring)) return null;
  /** @type {Schemas["Chances"]["players"] | undefined} */
  const players = session.fetched("chances")?.players;
  const chance = players?.find(({ player }) => player === id)?.win_chance;
  return chance !== undefined && [likelihood(chance), h("span.to-win", {}, ` ${words.toWin}`)];
}

/** @param {Session} session @param {Game} game @param {Turn} turn */
export function odds(session, game, turn) {
  if (!wantsOdds(true)) return h("p.odds");
  /** @type {Schemas["Advice"] | Refusal | undefined} */
  let advice = session.fetched("advice?objective=win");
  if (isRefusal(advice, "chances_unavailable")) advice = session.fetched("advice");
  if (advice instanceof Refusal) return h("p.odds.on", {}, explain(advice));
  return h("p.odds.on", {}, advice?.version === game.version && sentence(advice, game, turn));
}

/**
 * The best choice, and then the best of another kind.
 * @param {Schemas["Advice"]} advice
 * @param {Game} game
 * @param {Turn} turn
 */
function sentence({ objective, options }, game, turn) {
  const said = words.advice;
  // A roll that cannot fail may add points to a win, but nobody wants to be told to wait.
  const best = options.find((one) => one.action === "bank" && one.win_chance === 1) ?? options[0];
  if (!best) return null;
  const other = options.find(({ action }) => action !== best.action);
  const lead = h("b", {}, `${move(best, game, turn)}:`);
  const instead =
    other && said.instead[turn.offer && other.action === "roll" ? "fresh" : other.action];

  if (objective === "points") {
    const points = (/** @type {Schemas["Choice"]} */ { action, expected_points }) =>
      (action === "bank" ? said.forSure : said.onAverage)(expected_points);
    return [lead, ` ${points(best)}.`, other && ` ${instead}: ${points(other)}.`];
  }
  const aim = objective === "win" ? said.win : said.lead;
  const chance = (/** @type {Schemas["Choice"]} */ choice) =>
    choice.win_chance ?? choice.lead_chance;
  if (chance(best) === 1) return [lead, ` ${aim.sure}.`];
  const often = aim.often(likelihood(chance(best)));
  return [lead, ` ${often}.`, other && ` ${instead}: ${likelihood(chance(other))}.`];
}

/** As in "Keep the 1 and roll five". @param {Schemas["Play"]} play @param {Game} game @param {Turn} turn */
function move({ keep, action }, game, turn) {
  const said = words.advice;
  if (action === "piggyback" && turn.offer) return said.takeOver(turn.offer.points);
  const left = turn.dice_left - (keep?.length ?? 0) || game.rules.dice_count;
  const kept = keep && said.dice(keep, keep.length === turn.dice_left);
  return action === "bank" ? said.bank(kept) : said.roll(kept, left);
}
