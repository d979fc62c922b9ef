// Sharing a game: a link to watch it, a link to score it, and stopping the latter.

import { guestKey } from "../client/club.js";
import { needsServer } from "../client/http.js";
import { addedKeys, scoringKey, stopKeys } from "../club/keys.js";
import { linkView, qrCodeTo } from "../club/links.js";
import { Loading } from "../club/loading.js";
import { confirm, openDialog } from "../parts/dialogs.js";
import { h } from "../parts/dom.js";
import { choices } from "../parts/fields.js";
import { words } from "../words/words.js";

/**
 * @typedef {import("../client/types.js").Game} Game
 * @typedef {import("./session.js").Session} Session
 */

/** @param {Session} session @param {Game} game */
export function share(session, game) {
  const { access } = session;
  const owner = (!game.open && access?.manage && access.key) || null;
  const asGuest = access?.score && access.key === guestKey(game.id);
  /** @type {"watch" | "score"} */
  let kind = "watch";
  let stopped = false;
  const kinds = /** @type {[typeof kind, string][]} */ (Object.entries(words.club.shareKinds));

  // Never the club's own key: the owner makes a one-game key, and a guest passes theirs on.
  async function query() {
    if (kind === "watch") return "?watch";
    if (game.open) return "";
    return `?key=${owner ? await scoringKey(owner, game) : guestKey(game.id)}`;
  }

  const shared = new Loading(
    async () => {
      if (session.local) throw needsServer();
      const code = await qrCodeTo(`/game/${game.id}${await query()}`);
      return { code, links: owner ? (await addedKeys(owner, game.id)).length : 0 };
    },
    () => dialog.redraw(),
  );

  /** @param {typeof kind} chosen @param {boolean} [justStopped] */
  function choose(chosen, justStopped = false) {
    [kind, stopped] = [chosen, justStopped];
    shared.restart();
  }

  /** @param {string} key the owner's @param {number} links */
  function stopButton(key, links) {
    const title = words.club.stopLinks(links);
    async function stop() {
      await stopKeys(key, await addedKeys(key, game.id)); // also any made since the count
      choose("watch", true);
    }
    const onclick = () => confirm(title, words.club.stopLinksHelp, stop);
    return h("button.danger", { onclick }, title);
  }

  const dialog = openDialog(words.share, () => {
    const help = words.club.shareHelp[game.open ? "open" : kind];
    return h(
      "div.stack.share",
      {},
      Boolean(game.open || owner || asGuest) && choices(words.share, kinds, kind, choose),
      stopped && h("p.notice", { role: "status" }, words.club.linksStopped),
      shared.show(({ code, links }) => [
        linkView(code, help),
        owner && links > 0 && stopButton(owner, links),
      ]),
    );
  });
}
