// The undo button, which says what it takes back.

import { h } from "../parts/dom.js";
import { icon } from "../parts/pictures.js";
import { number, words } from "../words/words.js";
import { shortNameOf } from "./standings.js";

/** @typedef {import("../client/types.js").Game} Game */

/** @param {import("./session.js").Session} session @param {Game} game */
export function undoButton(session, game) {
  const disabled = session.sending || !game.allowed.includes("undo");
  const onclick = () => session.send("POST /undo");
  return h(
    "button.undo",
    { disabled, onclick },
    icon("undo"),
    h("span", {}, `${words.undo} ${takenBack(game)}`),
  );
}

/** @param {Game} game */
function takenBack(game) {
  const { undoable, last } = game;
  if (!undoable) return "";
  const name = shortNameOf(game, undoable.player);
  const atTheTable = words.undoes[undoable.type];
  if (atTheTable || !last) return atTheTable?.(name, "") ?? "";
  // Any other entry is a move, and so the one that `last` tells of.
  const kind = { hot_dice: "kept", overshot: "banked" }[last.outcome] ?? last.outcome;
  const what = kind === "banked" ? number(last.points) : (last.keep ?? last.dice ?? []).join(" ");
  return words.undoes[kind]?.(name, what) ?? "";
}
