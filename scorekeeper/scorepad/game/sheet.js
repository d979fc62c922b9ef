// The paper sheet: a row per round, newest first. Rows wrap, so that many players fit a phone.

import { askPoints } from "../parts/dialogs.js";
import { h } from "../parts/dom.js";
import { number, signed, words } from "../words/words.js";
import { colourOf } from "./standings.js";

/**
 * @typedef {import("../client/types.js").FinishedTurn} FinishedTurn
 * @typedef {import("./session.js").Session} Session
 */

/** @param {Session} session @returns {FinishedTurn[] | null} */
export function turnsOf(session) {
  const turns = session.fetched("turns");
  return Array.isArray(turns) ? turns : null;
}

/**
 * @param {Session} session
 * @param {import("../client/types.js").Game} game
 * @param {boolean} scoring
 */
export function sheet(session, game, scoring) {
  const turns = turnsOf(session);
  if (!turns?.length) return turns && h("p.empty", {}, words.noTurns);
  const played = new Map(turns.map((turn) => [`${turn.round} ${turn.player}`, turn]));
  const rounds = [...new Set(turns.map((turn) => turn.round))].reverse();
  const seats = game.players.length;
  const columns = `columns-${Math.ceil(seats / Math.ceil(seats / 4))}`;
  return [
    scoring && h("p.muted", {}, words.tapToCorrect),
    rounds.map((round) => {
      const cells = game.players.map(({ id, name }) => {
        const turn = played.get(`${round} ${id}`);
        return turn ? cell(session, turn, name, scoring) : h("span");
      });
      return h(
        "section.round",
        {},
        h("h3.muted", {}, words.round(round)),
        h("div.cells", { class: columns }, cells),
      );
    }),
    h(
      "a.button",
      { href: `games/${game.id}/scoresheet?format=csv&separator=${words.csvSeparator}` },
      words.download,
    ),
  ];
}

/**
 * @param {Session} session
 * @param {FinishedTurn} turn
 * @param {string} name
 * @param {boolean} scoring
 */
function cell(session, turn, name, scoring) {
  const score = turn.change ? signed(turn.change) : (words.outcomes[turn.outcome] ?? "0");
  const title = words.correctTitle(name, turn.round);
  const onclick = () =>
    askPoints(title, words.correctHint(score), (points) =>
      session.write(`PUT /turns/${turn.number}`, { points }),
    );
  return h(
    scoring ? "button.cell" : "div.cell",
    {
      class: `${colourOf(turn.player)} ${turn.outcome}`,
      ...(scoring && { onclick, "aria-label": `${title}: ${score}, ${number(turn.total)}` }),
    },
    h("bdi", {}, name),
    h("b", {}, score),
    h("small", {}, number(turn.total)),
  );
}
