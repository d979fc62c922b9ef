// The club's part of a game's Table tab: whether the game counts, and scoring it with curl.

import { needsServer } from "../../../api/http.js";
import { openDialog } from "../../../ui/dialogs.js";
import { h } from "../../../ui/dom.js";
import { Loading } from "../../../ui/loading.js";
import { words } from "../../../words/words.js";
import { scoringKey } from "../../club/keys.js";
import { copyable, serverAddress } from "../../club/links.js";

/**
 * @typedef {import("../../../api/types.js").Game} Game
 * @typedef {import("../../../sync/session.js").Session} Session
 */

/** @param {Session} session @param {Game} game @param {boolean} scoring */
export function gameExtras(session, game, scoring) {
  const leftOut = !game.counted;
  const onclick = () => session.send("PATCH ", { counted: leftOut });
  return h(
    "div.stack",
    {},
    !game.open && [
      scoring && h("button", { onclick }, leftOut ? words.sharing.count : words.sharing.leaveOut),
      leftOut && h("p.muted", { role: "status" }, words.sharing.leftOutHelp),
    ],
    scoring && h("button", { onclick: () => showCurl(session, game) }, words.sharing.curl),
  );
}

/** @param {Session} session @param {Game} game */
function showCurl({ access, local }, game) {
  const key = new Loading(
    async () => {
      if (local) throw needsServer();
      if (game.open || !access?.key) return null;
      return access.manage ? scoringKey(access.key, game) : access.key;
    },
    () => dialog.redraw(),
  );

  /** @param {string | null} secret */
  function commands(secret) {
    const bearer = secret ? ` -H 'Authorization: Bearer ${secret}'` : "";
    /** @param {string} label @param {string} route @param {object} body */
    const command = (label, route, body) => {
      const address = `${serverAddress()}games/${game.id}/${route}?format=text`;
      const line = `curl -d '${JSON.stringify(body)}' '${address}'${bearer}`;
      return [h("h3", {}, label), copyable(label, line)];
    };
    return [
      h("p.muted", {}, words.sharing.curlHelp, secret && ` ${words.sharing.curlKeyHelp}`),
      command(words.sharing.curlRoll, "rolls", { dice: "115234".slice(0, game.rules.dice_count) }),
      command(words.sharing.curlKeep, "keeps", { dice: "115", bank: true }),
      h("h3", {}, words.sharing.gameId),
      copyable(words.sharing.gameId, game.id),
      h("a.button", { href: "docs", target: "_blank" }, words.sharing.allRoutes),
    ];
  }

  const dialog = openDialog(words.sharing.curl, () => h("div.stack", {}, key.show(commands)));
}
