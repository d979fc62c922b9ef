// Links to a game, with their QR codes. A key travels in the fragment, which browsers never send.

import { untilAnswered } from "../client/http.js";
import { recall, remember } from "../client/memory.js";
import { openDialog } from "../parts/dialogs.js";
import { h } from "../parts/dom.js";
import { explain, words } from "../words/words.js";

/**
 * @typedef {import("../client/types.js").Game} Game
 * @typedef {import("./session.js").Session} Session
 */

/** @param {Session} session @param {Game} game */
export function share(session, game) {
  const body = h("div.stack.share");
  const address = `${location.origin}${location.pathname}#/game/${game.id}`;
  const owner = session.access?.manage ? session.access.key : null;
  let asked = 0;

  /** @param {boolean} toScore */
  async function show(toScore) {
    const mine = ++asked;
    body.replaceChildren();
    try {
      const query = toScore ? await scoringQuery(game, owner) : "?watch";
      const link = address + query;
      const { image } = await untilAnswered({ method: "POST", path: "qr-codes", body: { link } });
      const help = game.open ? words.openHelp : toScore ? words.scoreHelp : words.watchHelp;
      const local = /^(localhost|127\..*|\[::1\])$/.test(location.hostname);
      const stoppable = toScore && owner && !game.open;
      const content = h(
        "div.stack",
        {},
        h("img", { src: image, alt: words.qrCode }),
        h("p.muted", {}, local ? `${help} ${words.localHelp}` : help),
        copyable(link),
        stoppable && h("button.danger", { onclick: stop }, words.revoke),
      );
      if (mine === asked) body.replaceChildren(content);
    } catch (error) {
      body.replaceChildren(h("p.fault", {}, explain(error)));
    }
  }

  async function stop() {
    const id = recall(`shared.${game.id}`);
    const path = `club/keys/${id}`;
    await untilAnswered({ method: "DELETE", path, key: owner }).catch(() => {}); // gone already
    remember(`link.${id}`, null);
    dialog.close();
  }

  /** @param {boolean} toScore @param {string} label */
  const choice = (toScore, label) =>
    h(
      "label",
      {},
      h("input", { type: "radio", name: "link", checked: !toScore, onchange: () => show(toScore) }),
      label,
    );
  const mayInvite = session.access?.score && (game.open || owner || recall(`key.${game.id}`));
  const choices = h(
    "div.choices",
    { role: "radiogroup" },
    choice(false, words.toWatch),
    choice(true, words.toScore),
  );
  const dialog = openDialog(words.share, Boolean(mayInvite) && choices, body);
  show(false);
}

/**
 * Never the club's own key: the owner makes a one-game key, and a guest passes theirs on.
 * @param {Game} game
 * @param {string | null} owner
 */
async function scoringQuery(game, owner) {
  if (game.open) return "";
  if (!owner) return `?key=${recall(`key.${game.id}`)}`;
  // Kept by the key's id, since a game and its rematches share one key and stop it together.
  const saved = () => recall(`link.${recall(`shared.${game.id}`)}`);
  if (!saved()) {
    const body = { game: game.id, label: "Scoring link" };
    const { id, key } = await untilAnswered({
      method: "POST",
      path: "club/keys",
      body,
      key: owner,
    });
    remember(`link.${id}`, key);
    remember(`shared.${game.id}`, id);
  }
  return `?key=${saved()}`;
}

/** @param {string} link */
function copyable(link) {
  const input = h("input", {
    value: link,
    readonly: true,
    "aria-label": words.link,
    onfocus: () => input.select(),
  });
  function copy() {
    input.select();
    // The old way, since navigator.clipboard is withheld from plain http.
    if (document.execCommand("copy")) button.textContent = words.copied;
  }
  const button = h("button", { onclick: copy }, words.copy);
  return h("div.row", {}, input, button);
}
