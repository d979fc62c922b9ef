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

/** @param {Session} session @param {boolean} byChoice whether the link asks only to watch */
export const watchersNotices = (session, byChoice) => [
  session.wentBack && h("p.notice", { role: "status" }, words.notSent.causes.restored),
  !byChoice && cannotScore(session),
];

/**
 * It goes on the board, since anywhere else it would move the result off the pad's place.
 * @param {Session} session
 * @param {Game} game a finished one
 */
export function scorersNotice(session, game) {
  const text =
    session.unsent && !reachable()
      ? words.connection.week
      : !game.counted && words.sharing.practice;
  return text && h("p.notice", { role: "status" }, text);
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
