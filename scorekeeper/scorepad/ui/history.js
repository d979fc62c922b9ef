// The page keeps two things in the browser's history: the tab and the scroll position of a screen,
// and an extra entry while a dialog is open, so that Back closes the dialog.

/** The address of the entry that was added for a dialog, while that entry is the present one. */
let addedAt = "";

/** What a reload or Back should find again. @param {{ tab?: string, scroll?: number }} place */
export const keepPlace = (place) => history.replaceState({ ...history.state, ...place }, "");

/** @returns {{ tab?: string, scroll?: number }} */
export const keptPlace = () => history.state ?? {};

export function letBackCloseDialog() {
  if (!history.state?.dialog) history.pushState({ ...history.state, dialog: true }, "");
  addedAt = location.href;
}

// The entry stays when its dialog is closed, since going back by script would race with whatever
// the dialog went on to open. Back then passes over it.
addEventListener("popstate", () => {
  const left = addedAt === location.href && !history.state?.dialog;
  addedAt = history.state?.dialog ? location.href : "";
  if (!left) return;
  const dialogs = [...document.querySelectorAll("dialog")];
  if (!dialogs.length) history.back();
  dialogs.pop()?.close();
  if (dialogs.length) letBackCloseDialog();
});
