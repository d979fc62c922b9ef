// The totals, in seat order so that nobody's line moves.

import { h } from "../../../ui/dom.js";
import { colourOf, nameTag, ranked } from "../../../ui/names.js";
import { number, words } from "../../../words/words.js";
import { chanceOf, whyNoChances } from "./advice.js";
import { totalsOnly } from "./news.js";
import { lastTurn } from "./turn.js";

/**
 * @typedef {import("../../../api/types.js").Game} Game
 * @typedef {import("../../../sync/session.js").Session} Session
 */

/** @param {Session} session @param {Game} game @param {boolean} scoring */
export function standings(session, game, scoring) {
  const { rules, turn } = game;
  const players = turn ? game.players : ranked(game);
  const goal =
    rules.rounds || totalsOnly(game)
      ? Math.max(1, ...players.map(({ total }) => total))
      : rules.target;
  const lines = players.map(({ id, total, rank, active }) => {
    const chance = chanceOf(session, game, id, scoring);
    return h(
      "li",
      {
        class: `${colourOf(id)} ${active ? "" : "out"}`,
        "aria-current": id === turn?.player && "true",
      },
      h(
        "span.rank",
        {},
        active ? rank : h("span", { role: "img", "aria-label": words.sittingOut }, "–"),
      ),
      nameTag(game, id),
      chance && h("small.chance", {}, chance),
      h("b", {}, number(total)),
      h("progress", { value: Math.max(0, total), max: goal, "aria-hidden": "true" }),
    );
  });
  const size = players.length > 8 ? "crowd" : players.length > 4 && "many";
  return h(
    "section.standings",
    { class: size, "aria-label": words.standings },
    heading(session, game),
    h("ul", {}, lines),
    !scoring && whyNoChances(session, game),
  );
}

/** @param {Session} session @param {Game} game */
function heading(session, game) {
  const { rules, turn } = game;
  const needs = turn && lastTurn(session, game, turn);
  if (needs) return h("p.stage.final", { role: "status" }, needs);
  return h(
    "p.stage",
    {},
    h("span", {}, turn ? words.round(turn.round) : words.statuses.finished),
    h("bdi", {}, game.name),
    !totalsOnly(game) &&
      h("span", {}, rules.rounds ? words.rounds(rules.rounds) : words.target(rules.target)),
  );
}
