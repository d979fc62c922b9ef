// Undo and Redo, which say what they take back and put back.

import { confirm } from "../../../ui/dialogs.js";
import { h } from "../../../ui/dom.js";
import { shortNameOf } from "../../../ui/names.js";
import { icon } from "../../../ui/pictures.js";
import { number, words } from "../../../words/words.js";
import { padButton } from "./button.js";

/**
 * @typedef {import("../../../api/types.js").Game} Game
 * @typedef {import("../../../sync/session.js").Session} Session
 */

/** @param {Session} session @param {Game} game */
export function undoButtons(session, game) {
  const label = `${words.undo} ${takenBack(game)}`.trim();
  const undo = () => session.enter({ type: "undo" }, game.version);
  const act = game.turn
    ? inOrder(session, "undo")
    : () => confirm(label, words.reopenHelp, undo, words.undo);
  const redo = inOrder(session, "redo");
  const { redoable } = game;
  const putBack =
    redoable &&
    words.entries[redoable.type.replace("declare_keep", "keep")]?.(
      shortNameOf(game, redoable.player),
      "",
    );
  return [
    padButton(
      session,
      game.allowed.includes("undo")
        ? act
        : refused(game.rematch ? "rematch_started" : "nothing_to_undo"),
      { class: "undo", "aria-keyshortcuts": "U" },
      icon("undo"),
      h("span", {}, label),
    ),
    padButton(
      session,
      game.allowed.includes("redo") ? redo : refused("nothing_to_redo"),
      {
        class: "plain redo",
        "aria-label": `${words.redo} ${putBack ?? ""}`.trim(),
        "aria-keyshortcuts": "Y",
      },
      icon("redo"),
      words.redo,
    ),
  ];
}

/** @type {Promise<void>} */
let latest = Promise.resolve();

/**
 * Some undos need the server. A tap that comes meanwhile waits for it, and then counts too.
 * @param {Session} session
 * @param {string} type
 */
const inOrder = (session, type) => () => {
  const enter = () => session.enter({ type });
  latest = session.sending ? latest.then(enter, enter) : enter();
  session.attempt(latest);
};

const refused = (/** @type {string} */ code) => words.refusals[code]?.({}) ?? "";

/** @param {Game} game */
function takenBack(game) {
  const { undoable, last } = game;
  if (!undoable) return "";
  const name = shortNameOf(game, undoable.player);
  const say = (/** @type {string} */ type, what = "") => words.entries[type]?.(name, what) ?? "";
  if (!last || !/^(roll|keep|bank|declare_)/.test(undoable.type)) return say(undoable.type);
  // A move is best known by what came of it, which `last` tells.
  if (last.outcome === "farkle") return say("declare_farkle");
  if (["banked", "overshot"].includes(last.outcome)) return say("bank", number(last.points));
  return last.keep ? say("keep", spaced(last.keep)) : say("roll", spaced(last.dice ?? []));
}

/** On one line. @param {number[]} dice */
const spaced = (dice) => dice.join("\u00a0");
