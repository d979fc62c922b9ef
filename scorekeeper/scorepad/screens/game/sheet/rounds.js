// A sheet drawn as on paper, with a row for each round. Rows wrap, so that many players fit a phone.

import { h } from "../../../ui/dom.js";
import { colourOf, nameOf, nameTag } from "../../../ui/names.js";
import { number, signed, words } from "../../../words/words.js";

/**
 * @import { Adjustment, Game, SheetTurn } from "../../../api/types.js"
 * @import { Child } from "../../../ui/dom.js"
 * @typedef {{ turns: SheetTurn[], adjustments: Adjustment[] }} Sheet
 */

/** @param {SheetTurn} turn */
export const scoreOf = (turn) =>
  turn.change ? signed(turn.change) : (words.outcomes[turn.outcome] ?? "0");

/** @param {Game} game @param {SheetTurn} turn */
export const titleOf = (game, turn) => words.turnTitle(nameOf(game, turn.player), turn.round);

/** @param {Game} game @param {Game} [before] to show, struck out, the totals that differ from it */
export function totals(game, before) {
  const cells = game.players.map(({ id, total }) => {
    const was = before?.players.find((player) => player.id === id)?.total ?? total;
    return h(
      "div.cell.total",
      { class: colourOf(id) },
      nameTag(game, id),
      was !== total && replaced(number(was)),
      h("b", {}, number(total)),
    );
  });
  return row(game, cells);
}

/**
 * Oldest first.
 * @param {Game} game
 * @param {Sheet} sheet
 * @param {object} [options]
 * @param {(turn: SheetTurn) => void} [options.onTap] makes each turn a button
 * @param {SheetTurn[]} [options.before] to show, struck out, the scores that differ from these
 * @param {number} [options.firstRound]
 */
export function rounds(game, { turns, adjustments }, { onTap, before, firstRound = 1 } = {}) {
  // Each name is worked out once, however long the sheet.
  const tags = new Map(game.players.map(({ id }) => [id, nameTag(game, id)]));
  const tagOf = (/** @type {number} */ id) => tags.get(id)?.cloneNode(true);
  const [played, playedBefore] = [byPlace(turns), byPlace(before ?? turns)];
  const roundOf = (/** @type {Adjustment} */ { after_turn }) => turns[after_turn - 1]?.round ?? 1;
  const lines = [...turns, ...(before ?? [])];
  const numbers = new Set([...adjustments.map(roundOf), ...lines.map(({ round }) => round)]);

  /** @param {number} round @param {number} player */
  function cell(round, player) {
    const [turn, was] = [played, playedBefore].map((all) => all.get(`${round} ${player}`));
    if (!turn && !was) return h("span");
    const differs = (turn && scoreOf(turn)) !== (was && scoreOf(was));
    const asButton = turn &&
      onTap && {
        onclick: () => onTap(turn),
        "aria-label": `${titleOf(game, turn)}: ${scoreOf(turn)}, ${number(turn.total)}`,
      };
    return h(
      asButton ? "button.cell" : "div.cell",
      {
        class: `${colourOf(player)} ${turn?.outcome ?? ""} ${differs ? "differs" : ""}`,
        ...asButton,
      },
      tagOf(player),
      differs && was && replaced(scoreOf(was)),
      turn && [
        h("b", {}, scoreOf(turn)),
        turn.taken_over > 0 && h("small.taken", {}, words.takenOver(turn.taken_over)),
        h("small", {}, number(turn.total)),
      ],
    );
  }

  /** @param {Adjustment} adjustment */
  const adjusted = ({ player, points, note, total }) =>
    h(
      "p.cell.adjustment",
      { class: colourOf(player) },
      h("span.grow", {}, tagOf(player), h("small", {}, note || words.adjustment)),
      h("b", {}, signed(points)),
      h("small", {}, number(total)),
    );

  return [...numbers]
    .filter((round) => round >= firstRound)
    .sort((one, other) => one - other)
    .map((round) =>
      h(
        "section.round",
        {},
        h("h3.muted", {}, words.round(round)),
        row(
          game,
          game.players.map(({ id }) => cell(round, id)),
        ),
        adjustments.filter((adjustment) => roundOf(adjustment) === round).map(adjusted),
      ),
    );
}

/** @param {SheetTurn[]} turns */
const byPlace = (turns) => new Map(turns.map((turn) => [`${turn.round} ${turn.player}`, turn]));

/** A screen reader does not tell that text is struck out. @param {string} text */
const replaced = (text) => h("s", { role: "img", "aria-label": words.was(text) }, text);

/** @param {Game} game @param {Child} cells */
function row({ players }, cells) {
  const columns = Math.ceil(players.length / Math.ceil(players.length / 4));
  return h("div.cells", { class: `columns-${columns}` }, cells);
}
