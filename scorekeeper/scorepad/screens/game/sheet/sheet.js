// The Sheet tab, and the sheet as it is printed.

import { saveFile } from "../../../api/files.js";
import { h } from "../../../ui/dom.js";
import { began, language, words } from "../../../words/words.js";
import { result, totalsOnly } from "../play/news.js";
import { mendTurn } from "./mending.js";
import { rounds, totals } from "./rounds.js";

/**
 * @import { Game, SheetTurn } from "../../../api/types.js"
 * @import { Session } from "../../../sync/session.js"
 */

/** @param {Session} session @param {Game} game @param {boolean} scoring */
export function sheet(session, game, scoring) {
  const onTap = (/** @type {SheetTurn} */ turn) => mendTurn(session, game, turn);
  const newestFirst = rounds(game, session, scoring ? { onTap } : {}).reverse();
  return [
    summary(game),
    newestFirst.length
      ? scoring && h("p.muted", {}, words.tapToMend)
      : h("p.empty", {}, totalsOnly(game) ? words.oldResult : words.noTurns),
    newestFirst,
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
export const printedSheet = (session, game) => [summary(game), rounds(game, session)];

/** @param {Game} game */
const summary = (game) =>
  h(
    "section.round",
    {},
    h("p.muted", {}, h("bdi", {}, game.name), game.name && " · ", began(game)),
    h("h2", {}, game.turn ? words.totals : result(game)),
    totals(game),
  );

/** The file is named for the day that the game began, by the phone's clock. @param {Game} game */
function download(game) {
  const start = new Date(game.created_at);
  const local = new Date(start.getTime() - start.getTimezoneOffset() * 60_000);
  const date = game.day ?? local.toISOString().slice(0, 10);
  const query = new URLSearchParams({
    format: "csv",
    separator: words.csvSeparator,
    language,
    date,
  });
  return saveFile(`games/${game.id}/scoresheet?${query}`, `farkle-${date}.csv`);
}
