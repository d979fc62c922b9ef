// What takes the pad's place when the game is over.

import { h } from "../../../ui/dom.js";
import { words } from "../../../words/words.js";
import { finalNews } from "./news.js";

/**
 * @import { Game } from "../../../api/types.js"
 * @import { Session } from "../../../sync/session.js"
 * @import { Sign } from "./sign.js"
 */

/**
 * The result covers all of the pad's place, so that a tap that was meant for the pad lands on it.
 * @param {Sign} sign
 * @param {Game} game
 * @param {boolean} hadPad whether the game ended while this screen showed its pad
 */
export function resultPanel(sign, game, hadPad) {
  const onclick = () => hadPad && sign.mention(words.overAlready);
  // With no key it would take over the pad's element, and hear the very tap that ended the game.
  const attributes = { class: hadPad && "pad-sized", "data-key": "result", onclick };
  return h("div.result", attributes, finalNews(game));
}

/**
 * @param {Session} session
 * @param {Game} game
 * @param {boolean} scoring
 * @param {{ setUp: () => void, openSheet: () => void }} ways
 */
export function nextGameButtons(session, game, scoring, { setUp, openSheet }) {
  const rematch = () => session.attempt(session.rematch({}));
  if (game.rematch)
    return h("div.actions", {}, h("button.main.wide", { onclick: rematch }, words.toRematch));
  return (
    scoring &&
    h(
      "div.actions",
      {},
      h("button", { onclick: setUp }, words.whoStarts),
      h("button.main", { "aria-keyshortcuts": "M", onclick: rematch }, words.rematch),
      h("button", { onclick: openSheet }, words.seeSheet),
    )
  );
}
