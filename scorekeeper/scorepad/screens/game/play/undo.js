// Undo and Redo, which say what they take back and put back.

import { isTurnMove } from "../../../forecast/referee.js";
import { confirm } from "../../../ui/dialogs.js";
import { h } from "../../../ui/dom.js";
import { nameOf, shortNameOf } from "../../../ui/names.js";
import { icon } from "../../../ui/pictures.js";
import { number, words } from "../../../words/words.js";
import { entering, idle, padButton } from "./button.js";

/**
 * @import { Game } from "../../../api/types.js"
 * @import { Action, Controls } from "./button.js"
 */

/** @param {Controls} controls @param {Game} game */
export function undoButton(controls, game) {
  const { session } = controls;
  /** @param {typeof nameOf} naming */
  const label = (naming) =>
    session.canTakeBackRematch
      ? words.undoRematch
      : `${words.undo} ${latestMove(game, naming)}`.trim();
  const reopen = () => session.enter({ type: "undo" }, game.version);
  /** @type {Action} */
  let action = entering(controls, { type: "undo" });
  if (session.canTakeBackRematch)
    action = () =>
      confirm(words.undoRematch, words.undoRematchHelp, () => session.takeBackRematch());
  else if (!game.allowed.includes("undo"))
    action = nothingTo(game.rematch ? "rematch_started" : "nothing_to_undo");
  else if (!game.turn) action = () => confirm(label(nameOf), words.reopenHelp, reopen, words.undo);
  const attributes = { class: "undo", "aria-label": label(nameOf), "aria-keyshortcuts": "U" };
  return padButton(controls, action, attributes, icon("undo"), h("span", {}, label(shortNameOf)));
}

/** @param {Controls} controls @param {Game} game */
export function redoButton(controls, game) {
  const may = game.allowed.includes("redo");
  const action = may ? entering(controls, { type: "redo" }) : nothingTo("nothing_to_redo");
  const label = `${words.redo} ${undoneMove(game, nameOf)}`.trim();
  const attributes = { class: "plain redo", "aria-label": label, "aria-keyshortcuts": "Y" };
  return padButton(controls, action, attributes, icon("redo"), words.redo);
}

const nothingTo = (/** @type {string} */ code) => idle(words.refusals[code]?.({}) ?? "");

/** What Undo would take back, as in "Åse's bank of 350". @param {Game} game @param {typeof nameOf} naming */
export function latestMove(game, naming) {
  const { undoable, last } = game;
  if (!undoable) return "";
  const name = naming(game, undoable.player);
  if (!last || !isTurnMove(undoable) || last.outcome === "piggybacked")
    return worded(undoable.type, name);
  // A move of a turn is best known by what came of it.
  if (last.outcome === "farkle") return worded("declare_farkle", name);
  if (["banked", "overshot"].includes(last.outcome))
    return worded("bank", name, number(last.points));
  const faces = (last.keep ?? last.dice ?? []).join("\u00a0");
  return worded(last.keep ? "keep" : "roll", name, faces);
}

/** What Redo would put back. @param {Game} game @param {typeof nameOf} naming */
export function undoneMove(game, naming) {
  const { redoable } = game;
  if (!redoable) return "";
  return worded(redoable.type.replace("declare_keep", "keep"), naming(game, redoable.player));
}

/** @param {string} type @param {string} name */
const worded = (type, name, what = "") => words.entries[type]?.(name, what).trim() ?? "";
