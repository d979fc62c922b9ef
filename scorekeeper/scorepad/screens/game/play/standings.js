// The totals, in seat order so that nobody's line moves.

import { h } from "../../../ui/dom.js";
import { colourOf, nameTag, ranked, shortNameOf } from "../../../ui/names.js";
import { number, words } from "../../../words/words.js";
import { chanceOf, whyNoChances } from "./advice.js";
import { totalsOnly } from "./news.js";
import { isLastRound, lastTurn } from "./turn.js";

/**
 * @import { Game } from "../../../api/types.js"
 * @import { Session } from "../../../sync/session.js"
 * @import { Play } from "./preview.js"
 */

/** @param {Session} session @param {Game} game @param {Play | null} play null once the game is over @param {boolean} scoring */
export function standings(session, game, play, scoring) {
  const { rules, turn } = game;
  const players = turn ? game.players : ranked(game);
  const goal =
    rules.rounds || totalsOnly(game)
      ? Math.max(1, ...players.map(({ total }) => total))
      : rules.target;
  const chances = players.map(({ id }) => play && chanceOf(play, id, scoring));
  const lines = players.map(({ id, total, rank, active, played }, line) => {
    const chance = chances[line];
    return h(
      "li",
      {
        class: `${colourOf(id)} ${active ? "" : "out"}`,
        "aria-current": id === turn?.player && "true",
      },
      h(
        "span.rank",
        {},
        active || (!turn && played)
          ? rank
          : h("span", { role: "img", "aria-label": words.sittingOut }, "–"),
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
    heading(game, play, chances.some(Boolean)),
    h("ul", {}, lines),
    !scoring && whyNoChances(session, game),
  );
}

/** @param {Game} game @param {Play | null} play @param {boolean} withChances */
function heading(game, play, withChances) {
  const { rules, turn } = game;
  // It shows only where the lines have no room for a label of their own.
  const legend = withChances && h("small.chance-legend", {}, words.chanceLegend);
  if (play && isLastRound(game)) {
    const name = shortNameOf(game, play.turn.player);
    return h("p.stage.final", {}, lastTurn(game, play.turn, name, play.preview), legend);
  }
  return h(
    "p.stage",
    {},
    h("span", {}, turn ? words.round(turn.round) : words.statuses.finished),
    h("bdi", {}, game.name),
    legend,
    !totalsOnly(game) &&
      h("span", {}, rules.rounds ? words.rounds(rules.rounds) : words.target(rules.target)),
  );
}
