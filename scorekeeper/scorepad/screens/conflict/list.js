// The play that only this phone has, in words.

import { isCorrection, isTurnMove } from "../../forecast/referee.js";
import { scoreOf } from "../../sync/game.js";
import { lineOf, turnNamed } from "../../sync/merge.js";
import { h } from "../../ui/dom.js";
import { signed, words } from "../../words/words.js";

/** @import { Item } from "../../sync/merge.js" */

const text = words.notSent.items;

/** @param {string} title @param {Item[]} items */
export function listOf(title, items) {
  // A copy without a log knows nothing of its older moves.
  const lines = items.filter(({ entry }) => entry.type).map(describe);
  return (
    lines.length > 0 && [
      h("span.muted", {}, title),
      h(
        "ul.left-out",
        { "aria-label": title, tabindex: 0 },
        lines.map((line) => h("li", {}, h("bdi", {}, line))),
      ),
    ]
  );
}

/** @param {Item} item */
function describe(item) {
  const { entry, before, after } = item;
  const { type, points = 0 } = entry;
  const players = [...(before?.game.players ?? []), ...(after?.game.players ?? [])];
  const nameOf = (/** @type {number | null | undefined} */ id) =>
    players.find((player) => player.id === id)?.name ?? text.someone;
  const inShort = (/** @type {{ type: string, player?: number | null }} */ move) =>
    words.entries[move.type.replace("declare_keep", "keep")]?.(nameOf(move.player), "") ?? "";
  const name = nameOf(entry.player);
  const turn = before?.game.turn;

  if (turn && isTurnMove(entry)) {
    const line = lineOf(item);
    const score = line ? text.score(scoreOf(line)) : text.unfinished;
    return text.turn(nameOf(turn.player), turn.round, score);
  }
  if (isCorrection(entry)) {
    const line = turnNamed(entry, type === "insert_turn" ? after : before);
    const score = text.score(type === "remove_turn" && line ? scoreOf(line) : points);
    const what = line ? text.turn(nameOf(line.player), line.round, score) : score;
    return `${text.kinds[type]} ${what}`;
  }
  if (type === "undo" || type === "redo") {
    const move = before?.game[type === "undo" ? "undoable" : "redoable"];
    return `${text.kinds[type]} ${move ? inShort(move) : ""}`;
  }
  if (type === "adjust") return `${text.kinds[type]} ${name}, ${signed(points)}`;
  if (type === "join") return text.joins(entry.name ?? "");
  if (type === "change_player" && entry.active !== undefined) return text.seat(name, entry.active);
  if (type === "change_player") return text.renamed(name, entry.name ?? "");
  if (type === "remove_player") return text.leaves(name);
  return text.kinds[type] ?? inShort(entry);
}
