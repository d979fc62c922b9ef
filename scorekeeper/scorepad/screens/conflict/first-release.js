// Delivering what the first release left unsent: one request per game, under `unsent.ID`.

import { allOf, ask, isRefusal, isTemporary } from "../../api/http.js";
import { namesAfter, recall, remember } from "../../api/storage.js";
import { find } from "../../sync/copies.js";
import { fetchCopy } from "../../sync/outbox.js";
import { openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { dice } from "../../ui/pictures.js";
import { explain, number, words } from "../../words/words.js";

/** @import { LogEntry } from "../../api/types.js" */

export const leftovers = () => namesAfter("unsent.");

/** @param {string} id a game's, or "new" */
export async function deliverLeftover(id) {
  const call = recall(`unsent.${id}`);
  try {
    const game = await deliver(id, call);
    if (game && !find(game.id)) await fetchCopy(game.id);
  } catch (error) {
    if (isTemporary(error)) throw error;
    const { dice: faces, points } = call.body;
    const what = faces ? dice(faces) : points !== undefined && h("b", {}, number(points));
    const game = id !== "new" && h("a.button", { href: `#/game/${id}` }, words.notSent.open);
    const [lead, cause] = [h("p", {}, words.notSent.leftover), h("p", {}, explain(error))];
    openDialog(words.notSent.title, h("div.stack", {}, lead, what, cause, game));
  }
  remember(`unsent.${id}`, null);
}

/** It goes with its own Idempotency-Key, in case it did arrive. @param {string} id @param {any} call */
async function deliver(id, call) {
  try {
    return await ask(call);
  } catch (error) {
    if (!isRefusal(error, "stale_version") || call.path.endsWith("/undo")) throw error;
    /** @type {LogEntry[]} */
    const since = await allOf(`games/${id}/events?after=${call.body.expected_version}`);
    const latest = since[since.length - 1];
    const renamed = since.every(
      ({ type, active }) => type === "change_player" && active === undefined,
    );
    if (!latest || !renamed) throw error;
    const again = { ...call, body: { ...call.body, expected_version: latest.version } };
    remember(`unsent.${id}`, again);
    return deliver(id, again);
  }
}
