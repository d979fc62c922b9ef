// The question that is asked when waiting moves cannot go in: both versions, and what to do.

import { isRefusal, Refusal } from "../../api/http.js";
import { addFitting, drop, fitting, keepApart } from "../../sync/choices.js";
import { changes, read } from "../../sync/copies.js";
import { refreshCopy } from "../../sync/outbox.js";
import { shown } from "../../sync/position.js";
import { confirm, openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { explain, number, words } from "../../words/words.js";
import { askForClub } from "../club/joining.js";

/** @import { Game } from "../../api/types.js" */

const TO_READ = 1000; // ms

/** @param {string} name a copy's */
export function askAboutConflict(name) {
  const text = words.notSent;
  const closed = new AbortController();
  // It may open under a thumb that is entering dice.
  let busy = true;
  setTimeout(() => {
    busy = false;
    dialog.redraw();
  }, TO_READ);
  let fault = "";

  async function apart() {
    const copy = read(name);
    if (!copy?.conflict) return;
    [busy, fault] = [true, ""];
    dialog.redraw();
    try {
      const id = await keepApart(copy);
      location.hash = `#/game/${id}`;
    } catch (error) {
      if (isRefusal(error, "unauthorized")) askForClub(apart);
      else fault = explain(error);
    }
    busy = false;
    dialog.redraw();
  }

  function content() {
    const copy = read(name);
    if (!copy?.conflict) return null;
    const { problem, game: theirs } = copy.conflict;
    const fit = fitting(copy);
    const count = copy.waiting.length;
    const askToDrop = () => {
      // One move is quickly entered again, and is most often what the other phone entered too.
      if (count === 1) drop(copy);
      else confirm(text.drop(count), text.dropHelp, () => drop(copy));
    };
    return h(
      "div.stack.conflict",
      {},
      h("p", {}, text.causes[problem.code] ?? text.refused(explain(new Refusal(problem)))),
      versions([
        [text.here, shown(copy).game],
        [text.there, theirs],
        [text.added, fit?.game],
      ]),
      h("p.fault", { role: "alert" }, fault),
      fit &&
        h(
          "button.main",
          { disabled: busy, onclick: () => addFitting(copy, fit.moves) },
          text.add(fit.moves.length, count),
        ),
      h("button", { disabled: busy, onclick: apart }, text.apart),
      h("button.danger", { disabled: busy, onclick: askToDrop }, text.drop(count)),
    );
  }

  const dialog = openDialog(text.title, content);
  const update = () => (read(name)?.conflict ? dialog.redraw() : dialog.close());
  changes.addEventListener("change", update, { signal: closed.signal });
  dialog.addEventListener("close", () => closed.abort());
  const id = read(name)?.conflict?.game?.id;
  if (id) refreshCopy(id);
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
  const text = words.notSent;
  return h(
    "table",
    {},
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        h("td"),
        games.map(({ title }) => h("th", { scope: "col" }, title)),
      ),
    ),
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
