// Coming to a game by a link, and what the phone must say of its place there.

import { guestKey, keepGuestKeys } from "../../api/club.js";
import { ignoreRefusal, reachable } from "../../api/http.js";
import { h } from "../../ui/dom.js";
import { words } from "../../words/words.js";
import { askForKey } from "../club/joining.js";

/**
 * @import { Game } from "../../api/types.js"
 * @import { Session } from "../../sync/session.js"
 */

/** @param {Session} session @param {URLSearchParams} query */
export function arrive(session, query) {
  const key = query.get("key");
  if (key) {
    keepGuestKeys(session.id, [key]);
    history.replaceState(history.state, "", `#/game/${session.id}`); // out of sight and history
  }
  session.toNewest = Boolean(key) || query.has("watch");
}

/** Why there is no game to show. @param {Session} session */
export function absence({ gone }) {
  const why = gone ? words.gone : !reachable() && words.sharing.neverOpened;
  return why && h("p.empty", {}, why);
}

/** None while this phone scores a game in play. @param {Session} session @param {Game} game @param {boolean} watching */
export function notices(session, game, watching) {
  const wentBack =
    session.wentBack && h("p.notice", { role: "status" }, words.notSent.causes.restored);
  if (watching) return wentBack;
  if (!session.access?.score) return [wentBack, cannotScore(session)];
  const text =
    session.unsent && !reachable()
      ? words.connection.week
      : !game.counted && words.sharing.practice;
  return !game.turn && text && h("p.notice", { role: "status" }, text);
}

/** @param {Session} session */
function cannotScore(session) {
  const { sharing } = words;
  const stopped = guestKey(session.id) ? sharing.linkStopped : sharing.keyStopped;
  const onclick = () => askForKey(session.id, () => session.checkAccess().catch(ignoreRefusal));
  return h(
    "div.notice.row",
    { role: "status" },
    h("p.grow", {}, session.access?.stopped ? stopped : sharing.watchOnly),
    h("button", { onclick }, sharing.enterKey),
  );
}
