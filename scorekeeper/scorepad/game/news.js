// What has just happened, large enough for the whole table to see.

import { h } from "../parts/dom.js";
import { dice } from "../parts/pictures.js";
import { words } from "../words/words.js";
import { chosenKeep, sameDice } from "./keep.js";
import { nameOf, shortNameOf } from "./standings.js";

/** @typedef {import("../client/types.js").Game} Game */

/**
 * @param {string} kind
 * @param {string} title
 * @param {import("../parts/dom.js").Child} text
 * @param {unknown} [key]
 */
const banner = (kind, title, text, key = kind) =>
  h(
    "p.banner",
    { class: kind, "data-key": key },
    title && h("strong", {}, title),
    " ",
    h("span", {}, text),
  );

/** @param {import("./session.js").Session} session @param {Game} game */
export function news(session, game) {
  const { turn } = game;
  if (!turn) return banner("winner", words.wins(game.winners.map((id) => nameOf(game, id))), "");
  const keep = chosenKeep(session, turn);
  const needed = turn.needed_to_lead - (keep?.points ?? 0);
  const hot = keep ? sameDice(keep.dice, turn.roll) : turn.hot_dice;
  return [
    game.status === "final_round" &&
      banner("final", words.finalRound, words.needs(shortNameOf(game, turn.player), needed)),
    hot ? banner("hot", words.hotDice, words.allAgain) : latest(game),
  ];
}

/** @param {Game} game */
function latest(game) {
  const { last, version } = game;
  if (!last) return null;
  const name = shortNameOf(game, last.player);
  if (last.outcome === "banked") return banner("quiet", "", words.banked(name, last.change));
  if (last.outcome === "overshot") return banner("farkle", "", words.overshot(name), version);
  if (last.outcome !== "farkle") return null;
  const loss = `${words.loses(name, last.points)} ${last.change ? words.penalty(-last.change) : ""}`;
  // The dice are shown because a farkle may be a typo.
  return banner("farkle", words.farkled, [loss, last.dice && dice(last.dice)], version);
}
