// The question that is asked when the phone has play that the server lacks: both versions, and
// what to do.

import { Refusal } from "../../api/http.js";
import { canKeep, fitting, giveWay, keepApart, wouldCountTwice } from "../../sync/choices.js";
import { changes, read } from "../../sync/copies.js";
import { atStake } from "../../sync/log.js";
import { refreshCopy } from "../../sync/outbox.js";
import { shown } from "../../sync/position.js";
import { confirm, openDialog, TO_READ } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { explain, number, when, words } from "../../words/words.js";
import { askForClub, askForKey } from "../club/joining.js";

/**
 * @import { Copy } from "../../sync/copies.js"
 * @import { Game } from "../../api/types.js"
 */

const text = words.notSent;

/** @param {string} name a copy's */
export function askAboutConflict(name) {
  // It may open under a thumb that is entering dice.
  let asleep = true;
  setTimeout(() => {
    asleep = false;
    dialog.redraw();
  }, TO_READ);
  const dialog = openDialog(text.title, () => {
    const copy = read(name);
    return copy?.parted && question(copy, copy.parted, asleep);
  });
  const closed = new AbortController();
  const update = () => (read(name)?.parted ? dialog.redraw() : dialog.close());
  changes.addEventListener("change", update, { signal: closed.signal });
  dialog.addEventListener("close", () => closed.abort());
  refreshCopy(name);
}

/** @param {Copy} copy @param {import("../../sync/copies.js").Parting} parted @param {boolean} disabled */
function question(copy, { problem, theirs }, disabled) {
  const { game } = shown(copy);
  const [fit, count] = [fitting(copy), atStake(copy).length];
  const lacksKey =
    ["unauthorized", "forbidden"].includes(problem.code) || (theirs && !copy.access?.score);
  /** @param {string} kind @param {string} label @param {() => unknown} onclick */
  const button = (kind, label, onclick) => h("button", { class: kind, disabled, onclick }, label);
  const keep = () => location.assign(`#/game/${keepApart(copy)}`);
  const drop = () => {
    const latest = read(copy.name);
    if (latest?.parted) giveWay(latest);
  };
  // One move is quickly entered again, and is most often what the other phone entered too.
  const askToDrop = () => (count > 1 ? confirm(text.drop(count), text.dropHelp, drop) : drop());
  const ofGame = problem.index === undefined && text.causes[problem.code];
  const cause = ofGame || text.refused(explain(new Refusal(problem)));
  return h(
    "div.stack.conflict",
    {},
    h("p.muted", {}, h("bdi", {}, game.name ?? when(new Date(game.created_at)))),
    h("p", {}, cause, count > 0 && [" ", h("strong", {}, text.atStake(count))]),
    versions([
      [text.here, game],
      [text.there, theirs?.game],
      [text.added, fit.game],
    ]),
    lacksKey && button("main", words.sharing.enterKey, () => askForMissingKey(copy)),
    fit.moves.length > 0 &&
      button("main", text.add(fit.moves.length, count), () => giveWay(copy, fit.moves)),
    canKeep(copy) && [
      button("", text.apart, keep),
      theirs?.game.counted &&
        h("p.muted", {}, wouldCountTwice(copy) ? text.leftOut : text.bothCount),
    ],
    !copy.log && h("p.muted", {}, text.noLog),
    button("danger", text.drop(count), askToDrop),
  );
}

/** @param {Copy} copy */
function askForMissingKey({ name, game, start }) {
  const id = start ? read(start.after ?? "")?.game.id : game.id;
  if (id) askForKey(id, () => refreshCopy(name));
  else askForClub(() => refreshCopy(name));
}

/** A column per version, and a row per player. @param {[string, Game | null | undefined][]} columns */
function versions(columns) {
  const games = columns.flatMap(([title, game]) => (game ? [{ title, game }] : []));
  const names = new Map(
    games.flatMap(({ game }) => game.players.map(({ id, name }) => [id, name])),
  );
  /** @param {import("../../ui/dom.js").Child} label @param {(game: Game) => string} cell */
  const row = (label, cell) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      games.map(({ game }) => h("td", {}, h("bdi", {}, cell(game)))),
    );
  const totals = [...names].map(([id, name]) =>
    row(h("bdi", {}, name), ({ players }) => {
      const total = players.find((player) => player.id === id)?.total;
      return total === undefined ? "–" : number(total);
    }),
  );
  const titles = games.map(({ title }) => h("th", { scope: "col" }, title));
  return h(
    "table",
    {},
    h("thead", {}, h("tr", {}, h("td"), titles)),
    h(
      "tbody",
      {},
      totals,
      row(text.round, ({ turn }) => (turn ? number(turn.round) : text.over)),
      row(text.up, ({ turn }) => (turn && names.get(turn.player)) ?? "–"),
      games.some(({ game }) => game.turn?.points) &&
        row(text.gathered, ({ turn }) => number(turn?.points ?? 0)),
    ),
  );
}
