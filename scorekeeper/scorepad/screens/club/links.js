// Links, with their QR codes. A key travels in the fragment, which browsers never send.

import { ask } from "../../api/http.js";
import { openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { Loading } from "../../ui/loading.js";
import { words } from "../../words/words.js";

/** @typedef {{ link: string, image: string }} QrCode */

export const serverAddress = () => new URL(".", location.href).href;

/** @param {string} place as in "/game/ID?watch" @returns {Promise<QrCode>} */
export async function qrCodeTo(place) {
  const link = `${serverAddress()}#${place}`;
  const { image } = await ask({ method: "POST", path: "qr-codes", body: { link } });
  return { link, image };
}

/** @param {QrCode} code @param {string} help what the link does */
export function linkView({ link, image }, help) {
  const local = /^(localhost|127\..*|\[::1\])$/.test(location.hostname);
  return h(
    "div.stack.link",
    { "data-key": link },
    h("img", { src: image, alt: words.club.qrCode }),
    h("p.muted", {}, local ? `${help} ${words.club.localHelp}` : help),
    copyable(words.club.link, link),
  );
}

/**
 * @param {string} title
 * @param {string} help
 * @param {() => Promise<string>} place where the link leads
 * @param {string} [key] to offer by itself too
 */
export function showLink(title, help, place, key) {
  const code = new Loading(
    async () => qrCodeTo(await place()),
    () => dialog.redraw(),
  );
  const dialog = openDialog(title, () =>
    h(
      "div.stack.share",
      {},
      code.show((value) => linkView(value, help)),
      key && copyable(words.club.key, key),
    ),
  );
}

/**
 * Text with a Copy button. It stands in a field, since WebKit cannot select other text.
 * @param {string} label
 * @param {string} text
 */
export function copyable(label, text) {
  const selectAll = (/** @type {any} */ field) => {
    field.focus();
    field.setSelectionRange(0, field.value.length);
  };
  /** @param {any} event */
  function copy({ target: button }) {
    selectAll(button.previousSibling);
    // The old way, since navigator.clipboard is withheld from plain http.
    if (document.execCommand("copy")) button.textContent = words.club.copied;
  }
  const onclick = (/** @type {Event} */ event) => selectAll(event.target);
  const field = { readonly: true, "aria-label": label, onclick };
  return h(
    "div.row",
    {},
    text.includes(" ")
      ? h("textarea.command", { ...field, rows: 7 }, text)
      : h("input", { ...field, value: text }),
    h("button", { onclick: copy }, words.club.copy),
  );
}
