// The club's part of a game's Table tab: whether the game counts, and scoring it with curl.

import { needsServer } from "../client/http.js";
import { openDialog } from "../parts/dialogs.js";
import { h } from "../parts/dom.js";
import { words } from "../words/words.js";
import { scoringKey } from "./keys.js";
import { copyable, serverAddress } from "./links.js";
import { Loading } from "./loading.js";

/**
 * @typedef {import("../client/types.js").Game} Game
 * @typedef {import("../game/session.js").Session} Session
 */

/** @param {Session} session @param {Game} game @param {boolean} scoring */
export function gameExtras(session, game, scoring) {
  const leftOut = !game.counted;
  const onclick = () => session.send("PATCH ", { counted: leftOut });
  return h(
    "div.stack",
    {},
    !game.open && [
      scoring && h("button", { onclick }, leftOut ? words.club.count : words.club.leaveOut),
      leftOut && h("p.muted", { role: "status" }, words.club.leftOutHelp),
    ],
    scoring && h("button", { onclick: () => showCurl(session, game) }, words.club.curl),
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
      h("p.muted", {}, words.club.curlHelp, secret && ` ${words.club.curlKeyHelp}`),
      command(words.club.curlRoll, "rolls", { dice: "115234".slice(0, game.rules.dice_count) }),
      command(words.club.curlKeep, "keeps", { dice: "115", bank: true }),
      h("h3", {}, words.club.gameId),
      copyable(words.club.gameId, game.id),
      h("a.button", { href: "docs", target: "_blank" }, words.club.allRoutes),
    ];
  }

  const dialog = openDialog(words.club.curl, () => h("div.stack", {}, key.show(commands)));
}
