// The paper sheet: a row per round. Rows wrap, so that many players fit a phone.

import { saveFile } from "../../../api/files.js";
import { isRefusal } from "../../../api/http.js";
import { confirm } from "../../../ui/dialogs.js";
import { h } from "../../../ui/dom.js";
import { askPoints } from "../../../ui/keypad.js";
import { colourOf, nameOf, nameTag } from "../../../ui/names.js";
import { language, number, signed, when, words } from "../../../words/words.js";
import { result, totalsOnly } from "../play/news.js";
import { adjust } from "./adjust.js";

/**
 * @typedef {import("../../../api/types.js").SheetTurn} SheetTurn
 * @typedef {import("../../../api/types.js").Game} Game
 * @typedef {import("../../../sync/session.js").Session} Session
 */

/** @param {Session} session @param {Game} game @param {boolean} scoring */
export function sheet(session, game, scoring) {
  // Without the server a total can be adjusted, but that calls off no final round.
  const way = !session.offline ? "correct" : game.status === "playing" ? "adjust" : "wait";
  const rounds = roundsOf(session, game, scoring && way !== "wait");
  return [
    summary(game),
    rounds.length
      ? scoring && h("p.muted", {}, words.mending[way])
      : h("p.empty", {}, totalsOnly(game) ? words.oldResult : words.noTurns),
    rounds.reverse(),
    h(
      "div.changes",
      {},
      h(
        "button",
        { disabled: session.offline, onclick: () => session.attempt(download(game)) },
        words.download,
      ),
      h("button", { onclick: () => print() }, words.print),
    ),
  ];
}

/** @param {Session} session @param {Game} game */
export const printedSheet = (session, game) => [summary(game), roundsOf(session, game, false)];

/** @param {Game} game */
function summary(game) {
  const tags = namesOf(game);
  const totals = game.players.map(({ id, total }) =>
    h("div.cell.total", { class: colourOf(id) }, tags(id), h("b", {}, number(total))),
  );
  return h(
    "section.round",
    {},
    h("p.muted", {}, h("bdi", {}, game.name), game.name && " · ", when(new Date(game.created_at))),
    h("h2", {}, game.turn ? words.totals : result(game)),
    cells(game, totals),
  );
}

/** Each name is worked out once, however long the sheet. @param {Game} game */
function namesOf(game) {
  const tags = new Map(game.players.map(({ id }) => [id, nameTag(game, id)]));
  return (/** @type {number} */ id) => tags.get(id)?.cloneNode(true);
}

/** @param {Game} game @param {import("../../../ui/dom.js").Child} content */
function cells({ players }, content) {
  const columns = Math.ceil(players.length / Math.ceil(players.length / 4));
  return h("div.cells", { class: `columns-${columns}` }, content);
}

/** Oldest first. @param {Session} session @param {Game} game @param {boolean} scoring */
function roundsOf(session, game, scoring) {
  const { turns, adjustments } = session;
  const mend = session.offline ? adjust : correct;
  const tags = namesOf(game);
  const played = new Map(turns.map((turn) => [`${turn.round} ${turn.player}`, turn]));
  const roundOf = (/** @type {{ after_turn: number }} */ { after_turn }) =>
    turns[after_turn - 1]?.round ?? 1;
  const rounds = new Set([...adjustments.map(roundOf), ...turns.map(({ round }) => round)]);

  /** @param {SheetTurn} turn */
  function cell(turn) {
    const label = `${titleOf(game, turn)}: ${scoreOf(turn)}, ${number(turn.total)}`;
    return h(
      scoring ? "button.cell" : "div.cell",
      {
        class: `${colourOf(turn.player)} ${turn.outcome}`,
        ...(scoring && { onclick: () => mend(session, game, turn), "aria-label": label }),
      },
      tags(turn.player),
      h("b", {}, scoreOf(turn)),
      turn.taken_over > 0 && h("small.taken", {}, words.takenOver(turn.taken_over)),
      h("small", {}, number(turn.total)),
    );
  }

  /** @param {import("../../../api/types.js").Adjustment} adjustment */
  const adjusted = ({ player, points, note, total }) =>
    h(
      "p.cell.adjustment",
      { class: colourOf(player) },
      h("span.grow", {}, tags(player), h("small", {}, note || words.adjustment)),
      h("b", {}, signed(points)),
      h("small", {}, number(total)),
    );

  return [...rounds]
    .sort((one, other) => one - other)
    .map((round) => {
      const row = game.players.map(({ id }) => played.get(`${round} ${id}`));
      return h(
        "section.round",
        {},
        h("h3.muted", {}, words.round(round)),
        cells(
          game,
          row.map((turn) => (turn ? cell(turn) : h("span"))),
        ),
        adjustments.filter((adjustment) => roundOf(adjustment) === round).map(adjusted),
      );
    });
}

/** @param {SheetTurn} turn */
const scoreOf = (turn) =>
  turn.change ? signed(turn.change) : (words.outcomes[turn.outcome] ?? "0");

/** @param {Game} game @param {SheetTurn} turn */
const titleOf = (game, turn) => words.correctTitle(nameOf(game, turn.player), turn.round);

/** @param {Session} session @param {Game} game @param {SheetTurn} turn */
function correct(session, game, turn) {
  const writer = session.writerAt(game);
  const write = (/** @type {object} */ body) => writer(`PUT /turns/${turn.number}`, body);
  const keypad = askPoints(
    titleOf(game, turn),
    words.correctHint(scoreOf(turn)),
    async (points) => {
      try {
        await write({ points });
      } catch (/** @type {any} */ error) {
        if (isRefusal(error, "correction_conflict")) {
          const { player, round, cause, turns_dropped } = error.problem;
          const why = words.conflictCauses[cause] ?? words.conflictCauses.other;
          const text = `${words.conflict(nameOf(game, player), round, points)} ${why} ${words.dropHelp(turns_dropped)}`;
          const drop = () => write({ points, drop_later: true }).then(() => keypad.close());
          confirm(words.conflictTitle, text, drop, words.drop(turns_dropped));
        }
        throw error;
      }
    },
  );
}

/** The file is named for the day that the game began, by the phone's clock. @param {Game} game */
function download(game) {
  const began = new Date(game.created_at);
  const local = new Date(began.getTime() - began.getTimezoneOffset() * 60_000);
  const date = local.toISOString().slice(0, 10);
  const query = new URLSearchParams({
    format: "csv",
    separator: words.csvSeparator,
    language,
    date,
  });
  return saveFile(`games/${game.id}/scoresheet?${query}`, `farkle-${date}.csv`);
}
