// The server's advice, for those who ask for it.

import { Refusal } from "../client/http.js";
import { recall, remember } from "../client/memory.js";
import { h } from "../parts/dom.js";
import { dice } from "../parts/pictures.js";
import { explain, percent, words } from "../words/words.js";
import { chosenKeep, sameDice } from "./keep.js";

/** @typedef {import("./session.js").Session} Session */

/** @param {Session} session */
export function oddsButton(session) {
  const on = Boolean(recall("odds"));
  const onclick = () => {
    remember("odds", !on);
    session.update({});
  };
  return h("button.plain.odds-switch", { "aria-pressed": String(on), onclick }, words.odds);
}

/**
 * @param {Session} session
 * @param {import("../client/types.js").Game} game
 * @param {import("../client/types.js").Turn} turn
 */
export function odds(session, game, turn) {
  if (!recall("odds")) return h("div.odds");
  /** @type {import("../client/types.js").Advice | Refusal | undefined} */
  const advice = session.fetched("advice");
  if (advice instanceof Refusal) return h("div.odds.on", {}, explain(advice));
  const best = advice?.version === game.version && advice.options[0];
  if (!advice || !best) return h("div.odds.on");

  /** @param {import("../client/types.js").Choice} choice */
  const worth = (choice) =>
    advice.objective === "lead"
      ? words.leadChance(percent(choice.lead_chance))
      : words.expected(choice.expected_points);
  const keep = turn.roll ? (chosenKeep(session, turn)?.dice ?? []) : null;
  const roll = advice.options.find(
    (choice) => choice.action === "roll" && sameDice(choice.keep, keep),
  );
  return h(
    "div.odds.on",
    {},
    h(
      "p",
      {},
      h("b", {}, words.bestChoice),
      " ",
      best.keep && dice(best.keep),
      ` ${words.actions[best.action]}, ${worth(best)}`,
    ),
    roll &&
      h("p", {}, words.risk(percent(roll.farkle_chance)), roll !== best && `, ${worth(roll)}`),
  );
}
