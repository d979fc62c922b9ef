// The club's part of a game's Table tab: whether the game counts, and scoring it with curl.

import { guestKeys } from "../../../api/club.js";
import { openDialog } from "../../../ui/dialogs.js";
import { h } from "../../../ui/dom.js";
import { Loading } from "../../../ui/loading.js";
import { words } from "../../../words/words.js";
import { madeKey, scoringKey } from "../../club/keys.js";
import { copyable, serverAddress } from "../../club/links.js";

/**
 * @typedef {import("../../../api/types.js").Game} Game
 * @typedef {import("../../../sync/session.js").Session} Session
 */

/** @param {Session} session @param {Game} game @param {boolean} scoring */
export function gameExtras(session, game, scoring) {
  const [leftOut, disabled] = [!game.counted, session.offline];
  const onclick = () => session.enter({ type: "change_game", counted: leftOut });
  return h(
    "div.stack",
    {},
    !game.open && [
      scoring && h("button", { onclick }, leftOut ? words.sharing.count : words.sharing.leaveOut),
      leftOut && h("p.muted", { role: "status" }, words.sharing.leftOutHelp),
    ],
    scoring &&
      game.turn &&
      h("button", { onclick: () => showCurl(session, game), disabled }, words.sharing.curl),
  );
}

/** The command never holds the club's own key. @param {Session} session @param {Game} game */
function showCurl({ access }, game) {
  const held = access?.key ?? "";
  const owner = !game.open && access?.manage && held;
  let wanted = false;
  const key = new Loading(
    async () => {
      if (owner) return wanted ? scoringKey(owner, game) : madeKey(owner, game.id);
      return guestKeys(game.id).includes(held) ? held : null;
    },
    () => dialog.redraw(),
  );

  function makeKey() {
    wanted = true;
    key.restart();
  }

  /** @param {string | null} secret */
  function command(secret) {
    const text = words.sharing;
    const bearer = game.open ? "" : ` -H "Authorization: Bearer ${secret ?? "$KEY"}"`;
    const dice = "115234".slice(0, game.turn?.dice_left);
    return [
      h("p.muted", {}, text.curlHelp),
      copyable(
        text.command,
        `curl '${serverAddress()}games/${game.id}/play'${bearer} -d '${dice}'`,
      ),
      !game.open && h("p.muted", {}, secret ? text.curlKeyHelp : text.curlOwnKey),
      owner && !secret && h("button", { onclick: makeKey }, text.curlMakeKey),
      h("h3", {}, text.gameId),
      copyable(text.gameId, game.id),
      h("a.button", { href: "docs", target: "_blank" }, text.allRoutes),
    ];
  }

  const dialog = openDialog(words.sharing.curl, () => h("div.stack", {}, key.show(command)));
}
