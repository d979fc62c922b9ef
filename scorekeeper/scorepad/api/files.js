// Saving a file from the API.

import { needsServer, Refusal } from "./http.js";

/** @param {string} path @param {string} name @param {string | null} [key] */
export async function saveFile(path, name, key) {
  const file = await fetchFile(path, name, key);
  // In an app on the home screen, iOS opens a download over the app, with no way back.
  const inApp = matchMedia("(display-mode: standalone)").matches;
  if (inApp && navigator.canShare?.({ files: [file] })) {
    try {
      return await navigator.share({ files: [file] });
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return;
    }
  }
  // Such an app has no other way, and on plain http iOS withholds that one.
  if ("standalone" in navigator && inApp && !navigator.canShare)
    throw new Refusal({ code: "needs_browser" });
  const href = URL.createObjectURL(file);
  const target = inApp ? "_blank" : "";
  Object.assign(document.createElement("a"), { href, download: name, target }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} path @param {string} name @param {string | null} [key] */
async function fetchFile(path, name, key) {
  try {
    const reply = await fetch(path, { headers: key ? { Authorization: `Bearer ${key}` } : {} });
    if (!reply.ok) throw new Refusal(await reply.json());
    const blob = await reply.blob();
    return new File([blob], name, { type: blob.type.split(";")[0] ?? "" });
  } catch (error) {
    throw error instanceof Refusal ? error : needsServer();
  }
}
