// Adding to a total or taking from it. Unlike a correction, this works without the server.

import { cleanText, LONGEST_NOTE } from "../../../sync/names.js";
import { openChange } from "../../../ui/dialogs.js";
import { h } from "../../../ui/dom.js";
import { choices, numberField, textField } from "../../../ui/fields.js";
import { nameTag } from "../../../ui/names.js";
import { words } from "../../../words/words.js";

/**
 * @import { Game, SheetTurn } from "../../../api/types.js"
 * @import { Session } from "../../../sync/session.js"
 */

/** @param {Session} session @param {Game} game @param {SheetTurn} [turn] one that was entered wrong */
export function adjust(session, game, turn) {
  const player = (turn ?? game.turn)?.player ?? 0;
  const state = { player, sign: 1, points: 0, note: turn ? words.round(turn.round) : "" };
  const set = (/** @type {keyof typeof state} */ name) => (/** @type {unknown} */ value) => {
    Object.assign(state, { [name]: value });
    dialog.redraw();
  };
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
      h("p.muted", {}, turn ? words.adjustInstead(turn.change) : words.adjustHelp),
      choices(words.players, players, state.player, set("player")),
      choices(words.adjust, signs, state.sign, set("sign")),
      h(
        "label.row",
        {},
        h("span.grow", {}, words.points),
        numberField(state.points, set("points")),
      ),
      h("label.stack", {}, words.reason, textField(state.note, set("note"))),
    ],
    () => {
      const { player, sign, points } = state;
      const note = state.note.trim() ? cleanText(state.note, "/note", LONGEST_NOTE) : undefined;
      return session.enter({ type: "adjust", player, points: sign * points, note });
    },
  );
}
