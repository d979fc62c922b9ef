// The question that is asked when the phone has play that the server lacks: both versions, and
// what to do.

import { Refusal } from "../../api/http.js";
import {
  addMine,
  canKeep,
  dropMine,
  isOwnClubs,
  keepMine,
  puttingBack,
  wouldCountTwice,
} from "../../sync/choices.js";
import { changes, read } from "../../sync/copies.js";
import { samePlay } from "../../sync/game.js";
import { refreshCopy } from "../../sync/games.js";
import { atStake } from "../../sync/log.js";
import { merge } from "../../sync/merge.js";
import { shown } from "../../sync/shown.js";
import { afterPause, confirm, openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { explain, number, when, words } from "../../words/words.js";
import { askForClub, askForKey } from "../club/joining.js";
import { listOf } from "./list.js";

/**
 * @import { Conflict, Copy } from "../../sync/copies.js"
 * @import { Game } from "../../api/types.js"
 */

const text = words.notSent;

/**
 * Fires "question" before the dialog opens. If the user did not ask for it, a screen can cancel that
 * event, and call its `detail` once they do.
 */
export const questions = new EventTarget();

/** @param {string} name a copy's */
export function askAboutConflict(name, unbidden = false) {
  const detail = () => askAboutConflict(name);
  const coming = new CustomEvent("question", { cancelable: unbidden, detail });
  if (!questions.dispatchEvent(coming) || !read(name)?.conflict) return;
  // It may open under a thumb that is busy with something else.
  let asleep = true;
  afterPause(() => {
    asleep = false;
    dialog.redraw();
  });
  const dialog = openDialog(text.title, () => {
    const copy = read(name);
    return copy?.conflict && question(copy, copy.conflict, asleep);
  });
  const closed = new AbortController();
  const update = () => (read(name)?.conflict ? dialog.redraw() : dialog.close());
  changes.addEventListener("change", update, { signal: closed.signal });
  dialog.addEventListener("close", () => closed.abort());
  refreshCopy(name);
}

/** @param {Copy} copy @param {Conflict} conflict @param {boolean} disabled */
function question(copy, { problem, theirs }, disabled) {
  const { name, access } = copy;
  const { game } = shown(copy);
  const { base, items, leftOut, moves, game: merged } = merge(copy);
  const count = atStake(copy).length;
  const countAdded = count - leftOut.flatMap(({ steps }) => steps).length;
  const lacksKey =
    ["unauthorized", "forbidden"].includes(problem.code) || (theirs && !access?.score);
  const canAdd = access?.score && moves.length > 0;
  const putBack = puttingBack(copy);
  const ofGame = problem.index === undefined && text.causes[problem.code];
  const cause = ofGame || text.refused(explain(new Refusal(problem)));

  /** @param {string} kind @param {string} label @param {() => unknown} onclick */
  const button = (kind, label, onclick) => h("button", { class: kind, disabled, onclick }, label);
  /**
   * Giving up any play takes a second tap, under a list of what goes.
   * @param {string} kind @param {string} label @param {typeof items} lost @param {() => void} choose
   */
  function choice(kind, label, lost, choose) {
    const warning = () => h("span.stack", {}, text.goneForGood, listOf(text.leavesOut, lost));
    // If the server moves on meanwhile, the list is out of date, and the question stands.
    const asListed = () => read(name)?.conflict?.theirs?.game.version === theirs?.game.version;
    const ask = () => confirm(label, warning(), () => asListed() && choose());
    return button(kind, label, lost.length ? ask : choose);
  }

  return h(
    "div.stack.conflict",
    {},
    h("p.muted", {}, h("bdi", {}, game.name ?? when(new Date(game.created_at)))),
    h("p", {}, cause, count > 0 && [" ", h("strong", {}, text.atStake(count))]),
    versions(base?.game ?? game, [
      [text.here, game],
      [text.there, theirs?.game],
      [text.added, canAdd && merged && !samePlay(merged, game) ? merged : null],
    ]),
    lacksKey && button("main", words.sharing.enterKey, () => askForMissingKey(copy)),
    canAdd && [
      choice("main", text.add(countAdded, count), leftOut, () => addMine(name)),
      listOf(text.leavesOut, leftOut),
    ],
    putBack && button("main", text.putBack, () => location.assign(`#/game/${putBack()}`)),
    canKeep(copy) && [
      button("", text.apart, () => location.assign(`#/game/${keepMine(copy)}`)),
      h("p.muted", {}, whereItCounts(copy)),
    ],
    !copy.log && h("p.muted", {}, text.noLog),
    choice("danger", text.drop(count), items, () => dropMine(name)),
    listOf(text.leavesOut, items),
  );
}

/** What keeping the phone's version would mean for the leaderboard. @param {Copy} copy */
function whereItCounts(copy) {
  if (!isOwnClubs(copy)) return text.otherClub;
  if (!copy.conflict?.theirs?.game.counted) return "";
  return wouldCountTwice(copy) ? text.uncounted : text.bothCount;
}

/** @param {Copy} copy */
function askForMissingKey({ name, game, start }) {
  const id = start ? read(start.after ?? "")?.game.id : game.id;
  if (id) askForKey(id, () => refreshCopy(name));
  else askForClub(() => refreshCopy(name));
}

/**
 * A column per version, and a row per player.
 * @param {Game} base the last version that they share
 * @param {[string, Game | null | undefined][]} columns
 */
function versions(base, columns) {
  const games = columns.flatMap(([title, game]) => (game ? [{ title, game }] : []));
  // Two phones may each have given a newcomer the same id.
  const keyOf = (/** @type {Game["players"][0]} */ { id, name }) =>
    base.players.some((player) => player.id === id) ? id : name;
  const everyone = games.flatMap(({ game }) => game.players);
  const names = new Map(everyone.map((player) => [keyOf(player), player.name]));
  /** @param {import("../../ui/dom.js").Child} label @param {(game: Game) => string} cell */
  const row = (label, cell) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      games.map(({ game }) => h("td", {}, h("bdi", {}, cell(game)))),
    );
  const totals = [...names].map(([key, name]) =>
    row(h("bdi", {}, name), ({ players }) => {
      const total = players.find((player) => keyOf(player) === key)?.total;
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
      row(
        text.up,
        ({ turn, players }) => players.find(({ id }) => id === turn?.player)?.name ?? "–",
      ),
      games.some(({ game }) => game.turn?.points) &&
        row(text.gathered, ({ turn }) => number(turn?.points ?? 0)),
    ),
  );
}
