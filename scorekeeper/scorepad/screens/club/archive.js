// The club as one file, out and in, and erasing the club.

import { ensureClub, forgetClubKey } from "../../api/club.js";
import { saveFile } from "../../api/files.js";
import {
  allOf,
  ignoreRefusal,
  isRefusal,
  isTemporary,
  now,
  Refusal,
  request,
} from "../../api/http.js";
import { namesAfter, remember } from "../../api/storage.js";
import { forgetClub, forgetGames } from "../../sync/games.js";
import { confirm, openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { explain, words } from "../../words/words.js";
import { syncSets } from "../rules/own.js";
import { askForClub } from "./joining.js";

/** @typedef {import("../../api/club.js").Club} Club */

const PROGRESS_EVERY = 700; // ms

/** Without figures, the bar only shows that work is going on. @param {string} text @param {object} [figures] */
const progress = (text, figures) =>
  h(
    "div.stack.working",
    {},
    h("p", { role: "status" }, text),
    h("progress", { "aria-label": text, ...figures }),
  );

/**
 * Runs long work in a dialog, which shows its progress and then its outcome.
 * @param {string} title
 * @param {(show: (view: import("../../ui/dom.js").Child) => void) => Promise<string>} work
 *   gives the sentence to end with
 */
async function showWork(title, work) {
  /** @type {import("../../ui/dom.js").Child} */
  let view;
  const dialog = openDialog(title, () => h("div.stack", {}, view));
  const show = (/** @type {typeof view} */ next) => {
    view = next;
    dialog.redraw();
  };
  const again = () => {
    dialog.close();
    showWork(title, work);
  };
  try {
    show(h("p", { role: "status" }, await work(show)));
  } catch (error) {
    const mayPass = isTemporary(error) || isRefusal(error, "archive_cut_short");
    show([
      h("p.fault", { role: "alert" }, explain(error)),
      mayPass && h("button.main", { onclick: again }, words.club.tryAgain),
    ]);
  }
}

/** @param {string} owner @param {Club} club */
export const downloadArchive = (owner, club) =>
  showWork(words.archive.download, async (show) => {
    const name = `farkle-club-${now().slice(0, 10)}.zip`;
    show(progress(words.archive.packing(club.games)));
    await syncSets();
    await saveFile("club/archive", name, owner);
    return words.archive.saved(name);
  });

/** @param {Club | null} club a phone with no club gets one @param {() => void} changed */
export function archiveChooser(club, changed) {
  /** @param {any} event */
  async function onchange({ target }) {
    const [chosen] = target.files;
    if (!chosen) return;
    // A copy, since the field is emptied so that the same file can be chosen again.
    const file = new File([await chosen.arrayBuffer()], chosen.name);
    target.value = "";
    const start = async () => {
      try {
        const key = await ensureClub();
        showWork(words.archive.add, (show) => send(file, key, show).finally(changed));
      } catch (error) {
        if (!isRefusal(error, "unauthorized")) throw error;
        askForClub(start);
      }
    };
    if (!club?.games) start().catch((error) => openDialog(words.archive.add, explain(error)));
    else confirm(words.archive.add, words.archive.addHelp(file.name, club.games), start);
  }
  return h("label.button.file", {}, words.archive.add, h("input", { type: "file", onchange }));
}

/**
 * The server adds one game at a time, so the club's count of games tells how far it has come.
 * @param {File} file
 * @param {string} key
 * @param {(view: import("../../ui/dom.js").Child) => void} show
 */
async function send(file, key, show) {
  const count = async () => (await request({ path: "club", key })).games;
  const [before, total] = await Promise.all([count(), gamesIn(file)]);
  let over = false;
  const showCount = (/** @type {number} */ games) => {
    const value = Math.max(0, games - before);
    if (!over) show(progress(words.archive.adding(value, total), { value, max: total }));
  };
  showCount(before);
  const timer = setInterval(() => count().then(showCount, ignoreRefusal), PROGRESS_EVERY);
  try {
    const call = { method: "POST", path: "club/archive", body: file, key, patient: true };
    const { added, skipped } = await request(call);
    await syncSets();
    return words.archive.added(added, skipped);
  } catch (/** @type {any} */ error) {
    if (isRefusal(error, "needs_server")) throw new Refusal({ code: "archive_cut_short" });
    if (isRefusal(error, "too_large")) throw refusedArchive("too_large");
    throw isRefusal(error, "invalid_archive")
      ? refusedArchive(error.problem.errors[0].code)
      : error;
  } finally {
    over = true;
    clearInterval(timer);
  }
}

/** @param {string} cause */
const refusedArchive = (cause) => new Refusal({ code: "invalid_archive", cause });

/** A ZIP file ends with the number of its files, and all but the index are games. @param {File} file */
async function gamesIn(file) {
  const end = new DataView(await file.slice(-12).arrayBuffer());
  return end.byteLength < 2 ? 0 : Math.max(0, end.getUint16(0, true) - 1);
}

/** @param {string} owner @param {Club} club @param {() => void} erased */
export function askToErase(owner, club, erased) {
  const question = h(
    "span.stack",
    {},
    words.archive.eraseHelp(club.name, club.games),
    h("button", { onclick: () => downloadArchive(owner, club) }, words.archive.downloadFirst),
  );
  /** @type {string[]} */
  const ids = [];
  let asked = false;
  const erase = () =>
    showWork(words.archive.erase, async (show) => {
      show(progress(words.archive.erasing));
      try {
        for (const { id } of await allOf("games?limit=200", owner)) ids.push(id);
        asked = true;
        await request({ method: "DELETE", path: "club", key: owner, patient: true });
      } catch (error) {
        // If the reply to an earlier try was lost, the key has ended with the club.
        if (!(asked && isRefusal(error, "unauthorized"))) throw error;
      }
      await forgetErased(owner, ids);
      erased();
      return words.archive.erased;
    });
  // The question closes at once, since its Cancel could no longer stop anything.
  confirm(words.archive.erase, question, () => void erase());
}

/** Takes all of an erased club off the phone. @param {string} owner @param {string[]} gameIds */
async function forgetErased(owner, gameIds) {
  forgetGames(gameIds);
  forgetClub(owner);
  const links = namesAfter("link.").map((id) => `link.${id}`);
  for (const name of ["setup", "draft", "ruleSets", "ownRules", ...links]) remember(name, null);
  await forgetClubKey();
}
