// Sharing a game: a link to watch it, a link to score it, and stopping the latter.

import { guestKeys } from "../../../api/club.js";
import { needsServer } from "../../../api/http.js";
import { confirm, openDialog } from "../../../ui/dialogs.js";
import { h } from "../../../ui/dom.js";
import { choices } from "../../../ui/fields.js";
import { Loading } from "../../../ui/loading.js";
import { words } from "../../../words/words.js";
import { addedKeys, scoringKey, stopKeys } from "../../club/keys.js";
import { linkView, qrCodeTo } from "../../club/links.js";

/**
 * @typedef {import("../../../api/types.js").Game} Game
 * @typedef {import("../../../sync/session.js").Session} Session
 */

/** @param {Session} session @param {Game} game */
export function share(session, game) {
  const { access } = session;
  const owner = (!game.open && access?.manage && access.key) || null;
  const asGuest = access?.key && guestKeys(game.id).includes(access.key);
  /** @type {"watch" | "score"} */
  let kind = "watch";
  let stopped = false;
  const kinds = /** @type {[typeof kind, string][]} */ (Object.entries(words.sharing.shareKinds));

  // No link holds the club's own key. The owner makes a one-game key, and a guest passes theirs on.
  async function query() {
    // A watching link follows the rematches, which a finished game's link must not.
    if (kind === "watch") return game.turn ? "?watch" : "";
    if (game.open) return "";
    return `?key=${owner ? await scoringKey(owner, game) : access?.key}`;
  }

  const shared = new Loading(
    async () => {
      if (session.offline) throw needsServer();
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
    const title = words.sharing.stopLinks(links);
    async function stop() {
      await stopKeys(key, await addedKeys(key, game.id)); // also any made since the count
      choose("watch", true);
    }
    const onclick = () => confirm(title, words.sharing.stopLinksHelp, stop);
    return h("button.danger", { onclick }, title);
  }

  const dialog = openDialog(words.share, () => {
    const isResult = kind === "watch" && !game.turn;
    const help = words.sharing.shareHelp[game.open ? "open" : isResult ? "result" : kind];
    const hasScoringLink = Boolean(game.open || owner || asGuest);
    return h(
      "div.stack.share",
      {},
      hasScoringLink && choices(words.share, kinds, kind, choose),
      stopped && h("p.notice", { role: "status" }, words.sharing.linksStopped),
      shared.show(({ code, links }) => [
        linkView(code, help),
        owner && links > 0 && stopButton(owner, links),
      ]),
      !hasScoringLink && access?.score && h("p.muted", {}, words.sharing.onlyOwnerLinks),
    );
  });
}
