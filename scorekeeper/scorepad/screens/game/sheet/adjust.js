// Adding to a total or taking from it, for a head start or a fine.

import { openChange } from "../../../ui/dialogs.js";
import { h } from "../../../ui/dom.js";
import { choices, digitsOf, numberField, textField } from "../../../ui/fields.js";
import { nameTag } from "../../../ui/names.js";
import { words } from "../../../words/words.js";

/**
 * @import { Game } from "../../../api/types.js"
 * @import { Session } from "../../../sync/session.js"
 */

/** @param {Session} session @param {Game} game */
export function adjust(session, game) {
  const state = { player: game.turn?.player ?? 0, sign: 1, points: 0, note: "" };
  const set = (/** @type {keyof typeof state} */ name) => (/** @type {unknown} */ value) => {
    Object.assign(state, { [name]: value });
    dialog.redraw();
  };
  /** A sign that is typed with the number moves to the choice above it. @param {any} event */
  function oninput({ target: { value } }) {
    if (/[+\p{Dash}]/u.test(value)) state.sign = /\p{Dash}/u.test(value) ? -1 : 1;
    set("points")(digitsOf(value));
  }
  /** @type {[number, import("../../../ui/dom.js").Child][]} */
  const players = game.players.map(({ id }) => [id, nameTag(game, id)]);
  /** @type {[number, string][]} */
  const signs = [
    [1, words.addPoints],
    [-1, words.takePoints],
  ];
  const dialog = openChange(
    words.adjust,
    () => [
      h("p.muted", {}, words.adjustHelp),
      choices(words.players, players, state.player, set("player")),
      choices(words.adjust, signs, state.sign, set("sign")),
      h(
        "label.row",
        {},
        h("span.grow", {}, words.points),
        numberField(state.points, set("points"), { oninput }),
      ),
      h("label.stack", {}, words.reason, textField(state.note, set("note"))),
    ],
    () => {
      const { player, sign, points, note } = state;
      return session.enter({ type: "adjust", player, points: sign * points, note });
    },
  );
}
