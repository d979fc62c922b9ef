// During play: the odds of the best play and of the buttons, and each player's chance.

import { isRefusal, Refusal } from "../../../api/http.js";
import { recall, remember } from "../../../api/storage.js";
import { forecast } from "../../../forecast/forecast.js";
import { h } from "../../../ui/dom.js";
import { explain, percent, words } from "../../../words/words.js";
import { padButton } from "./button.js";
import { movesWith, prospect } from "./keep.js";
import { note, placesOf, typed } from "./tray.js";

/**
 * @import { Advice, Choice, Game, Schemas, Turn } from "../../../api/types.js"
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
  const act = () => {
    remember("odds", !on);
    session.update({});
  };
  return padButton(
    session,
    act,
    { class: "plain odds-switch", "aria-pressed": String(on) },
    words.odds,
  );
}

/** @param {Session} session @param {Game} game @param {number} id @param {boolean} scoring */
export function chanceOf(session, game, id, scoring) {
  if (!game.turn || !wantsOdds(scoring)) return null;
  /** @type {Partial<Schemas["Chances"]>} */
  const { version, players } = session.fetched("chances") ?? {};
  const chance = players?.find(({ player }) => player === id)?.win_chance;
  if (chance === undefined) return null;
  const figure = version === game.version ? likelihood(chance) : "…";
  return [figure, h("span.to-win", {}, ` ${words.toWin}`)];
}

/** For a watcher, who has no advice to tell it. @param {Session} session @param {Game} game */
export function whyNoChances(session, game) {
  const reply = game.turn && session.fetched("chances");
  return reply instanceof Refusal && h("p.muted.no-chances", {}, explain(reply));
}

/** @param {Session} session @param {Game} game @param {Turn} turn */
export function odds(session, game, turn) {
  if (!wantsOdds(true)) return null;
  const { dice, keep } = prospect(session, game, turn);
  const inTray = !turn.roll && dice.length > 0;
  const unjudged = typed || (inTray && !keep?.points);
  const advice = unjudged ? undefined : adviceOn(session, inTray ? dice : []);
  if (advice instanceof Refusal) return h("p.odds", {}, explain(advice));
  const current = advice?.version === game.version ? advice.options : [];
  const options = inTray ? current.map((option) => ({ ...option, keep: dice })) : current;
  // A roll that cannot fail may add points to a win, but nobody wants to be told to wait.
  const best = options.find((one) => one.action === "bank" && one.win_chance === 1) ?? options[0];
  if (!advice || !best) return h("p.odds");

  const said = words.advice;
  const figure = (/** @type {Choice} */ choice) =>
    certainty(session, game, turn, choice) ?? figureOf(advice, choice, choice === best);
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
  const choose = () => note(session, turn, placesOf(best.keep ?? [], turn.roll ?? []));
  const asChosen = others && ` ${said.asChosen(others)}`;
  return padButton(session, choose, { class: "odds", "aria-keyshortcuts": "A" }, lead, asChosen);
}

/**
 * For the whole game where the server can, and else for this turn.
 * @param {Session} session
 * @param {number[]} setAside dice that the server has not been told of yet
 * @returns {Advice | Refusal | undefined}
 */
function adviceOn(session, setAside) {
  const keep = setAside.length ? `&keep=${setAside.join("")}` : "";
  const toWin = session.fetched(`advice?objective=win${keep}`);
  return isRefusal(toWin, "chances_unavailable")
    ? session.fetched(`advice?objective=points${keep}`)
    : toWin;
}

/**
 * How a bank settles the game, if it does. A chance cannot tell that: a shared win counts as half.
 * @param {Session} session
 * @param {Game} game
 * @param {Turn} turn
 * @param {Choice} choice
 */
function certainty({ keeps }, game, turn, { action, keep }) {
  const { win } = words.advice;
  if (action !== "bank") return null;
  const { bank } = movesWith(turn, keep ?? []);
  const position = { game, turns: [], earlier: [] };
  const after = forecast(position, bank, turn.roll ? turn.keep_options : keeps)?.game;
  if (!after || after.turn) return null;
  if (!after.winners.includes(turn.player)) return win.never;
  return after.winners.length > 1 ? win.shared : win.sure;
}

/** @param {Advice} advice @param {Choice} choice @param {boolean} inFull */
function figureOf({ objective }, { action, expected_points, win_chance, lead_chance }, inFull) {
  const said = words.advice;
  if (objective === "points")
    return (action === "bank" ? said.forSure : said.onAverage)(expected_points);
  const [aim, chance] = [objective === "win" ? said.win : said.lead, win_chance ?? lead_chance];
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
