// The sign that a tap did not count. It frames the whole screen, and takes no taps itself.

import { h } from "../../../ui/dom.js";
import { shortNameOf } from "../../../ui/names.js";
import { words } from "../../../words/words.js";

const SHOWN = 3000; // ms

/**
 * @param {Element} root
 * @param {() => void} redraw
 * @returns {(game: import("../../../api/types.js").Game) => Element | false} draws the sign
 */
export function turnedAwaySign(root, redraw) {
  let why = "";
  let timer = 0;
  /** @param {string} text */
  const show = (text) => {
    why = text;
    redraw();
  };
  root.addEventListener("turnedaway", (/** @type {any} */ { target, detail }) => {
    if (!detail.held && !target.matches("[data-pad]")) return;
    clearTimeout(timer);
    timer = setTimeout(show, SHOWN, "");
    show(detail.held ? words.otherPhone : words.tooQuick);
    navigator.vibrate?.(200);
  });
  return (game) => {
    const up = game.turn && h("strong", {}, words.isUp(shortNameOf(game, game.turn.player)));
    return Boolean(why) && h("div.turned-away", { role: "alert" }, h("p", {}, why, " ", up));
  };
}
