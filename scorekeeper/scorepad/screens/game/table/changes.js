// The dialogs that change a game: its seats, its rules, and how the rematch begins.

import { openChange } from "../../../ui/dialogs.js";
import { h } from "../../../ui/dom.js";
import { choices } from "../../../ui/fields.js";
import { colourOf, nameTag } from "../../../ui/names.js";
import { iconButton } from "../../../ui/pictures.js";
import { words } from "../../../words/words.js";
import { rulesForm, seating } from "../../rules/form.js";
import { sameRules } from "../../rules/own.js";

/**
 * @typedef {import("../../../api/types.js").Game} Game
 * @typedef {import("../../../ui/dom.js").Child} Child
 * @typedef {import("../../../sync/session.js").Session} Session
 */

/** @param {Game} game @param {Game["players"]} players @returns {[number, Child][]} */
const named = (game, players) => players.map(({ id }) => [id, nameTag(game, id)]);

/** @param {Session} session @param {Game} game */
export function changeSeats(session, game) {
  const enter = session.enterAt(game);
  const seats = game.players.map(({ id }) => id);

  /** @param {number} seat @param {"up" | "down"} way */
  function arrow(seat, way) {
    const to = seat + (way === "up" ? -1 : 1);
    const name = game.players.find(({ id }) => id === seats[seat])?.name ?? "";
    const onclick = () => {
      seats.splice(to, 0, ...seats.splice(seat, 1));
      dialog.redraw();
      // The focus goes along, to the other arrow if this one has come to the end.
      const arrows = dialog.querySelectorAll("li")[to]?.querySelectorAll("button") ?? [];
      const usable = [...arrows].filter(({ disabled }) => !disabled);
      usable.at(way === "up" ? 0 : -1)?.focus();
    };
    return iconButton(way, words.moveSeat[way](name), { disabled: !(to in seats), onclick });
  }

  const row = (/** @type {number} */ id, /** @type {number} */ seat) =>
    h(
      "li.row.dot",
      { class: colourOf(id) },
      nameTag(game, id),
      arrow(seat, "up"),
      arrow(seat, "down"),
    );
  const dialog = openChange(
    words.seats,
    () => [h("p.muted", {}, words.seatsHelp), h("ul", {}, seats.map(row))],
    () => enter({ type: "change_game", seats }),
  );
}

/** @param {Session} session @param {Game} game */
export function changeRules(session, game) {
  const enter = session.enterAt(game);
  const form = rulesForm(game.rules, () => dialog.redraw(), true);
  const dialog = openChange(
    words.changeRules,
    () => [h("p.muted", {}, words.changeRulesHelp), form.draw()],
    async () => {
      if (sameRules(form.read(), game.rules)) return;
      await enter({ type: "change_game", rules: seating(form.read(), game.players.length) });
      form.offerToSave();
    },
  );
}

/** @param {Session} session @param {Game} game */
export function setUpRematch(session, game) {
  const [opener, ...others] = game.players;
  const players = game.players.filter(({ active }) => active);
  let first = (others.find(({ active }) => active) ?? opener)?.id ?? 0;
  const setFirst = (/** @type {number} */ id) => {
    first = id;
    dialog.redraw();
  };
  const form = rulesForm(game.rules, () => dialog.redraw(), true);
  const dialog = openChange(
    words.rematch,
    () => [
      h("h3", {}, words.whoStarts),
      choices(words.whoStarts, named(game, players), first, setFirst),
      h("h3", {}, words.rules),
      form.draw(),
    ],
    () => {
      const rules = seating(form.read(), players.length);
      return session.rematch(sameRules(rules, game.rules) ? { first } : { first, rules });
    },
    words.start,
  );
}
