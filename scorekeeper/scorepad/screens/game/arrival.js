// Coming to a game by a link, and learning that the link has been stopped.

import { guestKey, keepGuestKey } from "../../api/club.js";
import { isRefusal, pause, request, untilAnswered } from "../../api/http.js";
import { h } from "../../ui/dom.js";
import { words } from "../../words/words.js";

/** @typedef {import("../../sync/session.js").Session} Session */

const BETWEEN_CHECKS = 5000; // ms

/** @param {Session} session @param {URLSearchParams} query */
export function arrive(session, query) {
  const key = query.get("key");
  if (key) {
    keepGuestKey(session.id, key);
    history.replaceState(history.state, "", `#/game/${session.id}`); // out of sight and history
  }
  if (key || query.has("watch")) goToNewest(session, key);
  keepChecking(session);
}

/**
 * A link is to the evening's play, however late it is opened.
 * @param {Session} session
 * @param {string | null} key
 */
async function goToNewest({ id, leaving }, key) {
  let newest = id;
  try {
    for (let next = id; next && !leaving.aborted; ) {
      const game = await untilAnswered({ path: `games/${next}` });
      [newest, next] = [game.id, game.rematch];
      if (key) keepGuestKey(newest, key);
    }
  } catch (error) {
    if (!isRefusal(error, "not_found")) throw error;
  }
  if (newest !== id && !leaving.aborted) location.replace(location.hash.replace(id, newest));
}

/** Stopping a key changes no game, so no stream tells of it. @param {Session} session */
async function keepChecking(session) {
  while (!session.leaving.aborted) {
    const { access } = session;
    if (access?.score && !access.manage && !document.hidden) {
      const path = `games/${session.id}/access`;
      const now = await request({ path, key: access.key }).catch(() => access);
      if (!now.score) session.checkAccess();
    }
    await pause(BETWEEN_CHECKS);
  }
}

/** @param {Session} session */
export function stoppedNotice({ id, access }) {
  const text = guestKey(id) ? words.sharing.linkStopped : words.sharing.keyStopped;
  return Boolean(access?.stopped) && h("p.notice", { role: "status" }, text);
}

/** @param {Session} session @param {import("../../api/types.js").Game} _game @param {boolean} _watching */
export const notices = (session, _game, _watching) => stoppedNotice(session);

/** Why there is no game to show. @param {Session} session */
export const absence = ({ gone }) => gone && h("p.empty", {}, words.gone);
