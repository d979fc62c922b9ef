// The odds during play: the best move, the moves that Roll and Bank would make, and each player's
// chance of winning.

import { Refusal } from "../../../api/http.js";
import { recall, remember } from "../../../api/storage.js";
import { h } from "../../../ui/dom.js";
import { explain, percent, words } from "../../../words/words.js";
import { padButton } from "./button.js";
import { placesOf } from "./tray.js";

/**
 * @import { Advice, Choice, Game, Schemas, Turn } from "../../../api/types.js"
 * @import { Session } from "../../../sync/session.js"
 * @import { Play } from "./preview.js"
 */

/** A scorer who has not asked for odds sees none during play. @param {boolean} scoring */
export const wantsOdds = (scoring) => !scoring || Boolean(recall("odds"));

/** A percentage that is rounded to 0 or 100 only if it is exactly that. @param {number} chance */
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
  const attributes = { "data-pad": true, "aria-pressed": String(on), onclick };
  return h("button.plain.odds-switch", attributes, words.odds);
}

/** @param {Play} play @param {number} id the player's @param {boolean} scoring */
export function chanceOf({ session, game, turn, preview }, id, scoring) {
  if (!wantsOdds(scoring)) return null;
  /** @type {Partial<Schemas["Chances"]>} */
  const { version, players } = session.fetched("chances") ?? {};
  const chance = players?.find(({ player }) => player === id)?.win_chance;
  if (chance === undefined) return null;
  // The server's chances do not know of the tray. The advice does, and so gives the one figure.
  const inTray = scoring && !turn.roll && (preview.dice.length > 0 || preview.digits);
  const figure = version === game.version && !inTray ? likelihood(chance) : "…";
  return [figure, h("span.to-win", {}, ` ${words.toWin}`)];
}

/** A scorer reads this in the advice, which a watcher does not have. @param {Session} session @param {Game} game */
export function whyNoChances(session, game) {
  const reply = game.turn && session.fetched("chances");
  return reply instanceof Refusal && h("p.muted.no-chances", {}, explain(reply));
}

/** @param {Play} play */
export function advicePanel(play) {
  if (!wantsOdds(true)) return null;
  const { session, game, turn, tray } = play;
  const { dice, digits, keep } = play.preview;
  const inTray = !turn.roll && dice.length > 0;
  const unjudged = digits || (inTray && !keep?.points);
  const setAside = inTray ? `&keep=${dice.join("")}` : "";
  /** @type {Advice | Refusal | undefined} */
  const advice = unjudged ? undefined : session.fetched(`advice?objective=auto${setAside}`);
  if (advice instanceof Refusal) return h("p.odds", {}, explain(advice));
  const current = advice?.version === game.version ? advice.options : [];
  const options = inTray ? current.map((option) => ({ ...option, keep: dice })) : current;
  const [best] = options;
  if (!advice || !best) return h("p.odds");

  const said = words.advice;
  const figure = (/** @type {Choice} */ choice) => figureOf(advice, choice, choice === best);
  const chosen = options.filter((option) => String(option.keep ?? []) === String(dice));
  const others = chosen
    .filter((option) => option !== best)
    .map((other) => {
      const button =
        said.instead[turn.offer && !inTray && other.action === "roll" ? "fresh" : other.action];
      return `${button}: ${figure(other)}.`;
    })
    .join(" ");
  const lead = [h("b", {}, `${move(best, game, turn)}:`), ` ${figure(best)}.`];
  if (chosen.includes(best)) return h("p.odds", {}, lead, others && ` ${others}`);
  const choose = () => tray.setDice(placesOf(best.keep ?? [], turn.roll ?? []));
  const asChosen = others && ` ${said.asChosen(others)}`;
  return padButton(play, choose, { class: "odds", "aria-keyshortcuts": "A" }, lead, asChosen);
}

/** @param {Advice} advice @param {Choice} choice @param {boolean} inFull */
function figureOf({ objective }, choice, inFull) {
  const { action, result, expected_points, finish_chance, win_chance, lead_chance } = choice;
  const said = words.advice;
  if (result)
    return { win: said.win.sure, shared_win: said.win.shared, loss: said.win.never }[result];
  if (objective === "points") {
    if (action === "bank") return said.forSure(expected_points);
    const average = said.onAverage(expected_points);
    // This is why a roll can come before a bank that has more points.
    return finish_chance >= 0.01
      ? `${average}, ${said.toFinish(likelihood(finish_chance))}`
      : average;
  }
  const aim = said[/** @type {"win" | "lead" | "tie"} */ (objective)];
  const chance = win_chance ?? lead_chance;
  if (chance === 1) return aim.sure;
  if (chance === 0 && action === "bank") return aim.never;
  return inFull ? aim.often(likelihood(chance)) : likelihood(chance);
}

/** As in "Keep the 1 and roll five". @param {Choice} choice @param {Game} game @param {Turn} turn */
function move({ keep, action }, game, turn) {
  const said = words.advice;
  if (action === "piggyback" && turn.offer) return said.takeOver(turn.offer.points);
  const left = turn.dice_left - (keep?.length ?? 0) || game.rules.dice_count;
  const kept = keep && said.dice(keep, keep.length === turn.dice_left);
  return action === "bank" ? said.bank(kept) : said.roll(kept, left);
}
