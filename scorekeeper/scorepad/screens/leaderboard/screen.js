// The club's players over a span of time, or one of them. With a key in the address it is that
// club's, to read.

import { clubOf } from "../../api/club.js";
import { saveFile } from "../../api/files.js";
import { allOf, Refusal } from "../../api/http.js";
import { whenSent } from "../../sync/games.js";
import { draw, h } from "../../ui/dom.js";
import { choices } from "../../ui/fields.js";
import { frame } from "../../ui/frame.js";
import { Loading } from "../../ui/loading.js";
import { icon } from "../../ui/pictures.js";
import { explain, language, words } from "../../words/words.js";
import { watchKey } from "../club/keys.js";
import { showLink } from "../club/links.js";
import { clubNotice, membership } from "../club/notices.js";
import { mergeNames } from "./merging.js";
import { bringInOldResults } from "./old-results.js";
import { dayOf, span } from "./periods.js";
import { loadStory, playerPage, standing } from "./player.js";
import { hasUploads, showUploads, takeBack } from "./uploads.js";

/**
 * @typedef {import("./periods.js").Period} Period
 * @typedef {import("../../api/types.js").Schemas["OldResults"]} OldResults
 */

const PERIODS = /** @type {[Period["name"], string][]} */ (Object.entries(words.results.periods));

/** @param {Element} root @param {URLSearchParams} query @param {AbortSignal} leaving */
export function leaderboardScreen(root, query, leaving) {
  const linkKey = query.get("key");
  const player = query.get("player");
  const named = query.get("period") ?? "";
  const period = /** @type {Period} */ ({
    name: Object.hasOwn(words.results.periods, named) ? named : "all",
    from: query.get("from") ?? `${new Date().getFullYear()}-01-01`,
    to: query.get("to") ?? dayOf(new Date()),
  });
  let fault = "";
  /** What the latest spreadsheet added. @type {OldResults | null} */
  let stored = null;
  let news = "";

  const board = new Loading(async () => {
    const member = linkKey ? { key: linkKey, club: await clubOf(linkKey) } : await membership();
    if (linkKey && !member.club) throw new Refusal({ code: "link_stopped" });
    if (!member.club) return { member, rows: [], story: null, uploaded: false };
    const path = `club/stats?${new URLSearchParams({ ...span(period), limit: "200" })}`;
    const [rows, story, uploaded] = await Promise.all([
      allOf(path, member.key),
      player ? loadStory({ player, ...span(period) }, member.key) : null,
      member.key && member.club.role === "owner" ? hasUploads(member.key) : false,
    ]);
    return { member, rows, story, uploaded };
  }, show);
  whenSent(() => board.refresh(), leaving);

  /** An address for this period. @param {string | null} key @param {string | null} [player] */
  function place(key, player) {
    const { name, ...dates } = period;
    const parts = { period: name, ...(name === "dates" && dates), ...(player && { player }) };
    return `/leaderboard?${new URLSearchParams({ ...parts, ...(key && { key }) })}`;
  }

  /** @param {string | null} player null for the whole board */
  const linkTo = (player) => `#${place(linkKey, player)}`;

  /** @param {Partial<Period>} changes */
  function choose(changes) {
    Object.assign(period, changes);
    history.replaceState(history.state, "", linkTo(player));
    board.restart();
  }

  /** @param {"from" | "to"} end */
  function dateField(end) {
    const onchange = (/** @type {any} */ event) => choose({ [end]: event.target.value });
    const field = h("input", { type: "date", value: period[end], max: "9998-12-31", onchange });
    return h("label.grow.muted", {}, words.results.ends[end], field);
  }

  /** @param {string} key */
  async function download(key) {
    const file = { format: "csv", separator: words.csvSeparator, language, ...span(period) };
    const name = `farkle-${words.results.resultsFile}-${dayOf(new Date())}.csv`;
    fault = await saveFile(`club/results?${new URLSearchParams(file)}`, name, key).then(
      () => "",
      explain,
    );
    show();
  }

  /** @param {string} owner */
  function ownersButtons(owner) {
    const { name, help } = words.club.kinds.watcher;
    const share = () => showLink(name, help, async () => place(await watchKey(owner)));
    return [
      h("button", { onclick: share }, words.results.shareBoard),
      h("button", { onclick: () => mergeNames(owner, () => board.refresh()) }, words.results.merge),
    ];
  }

  /** @param {OldResults} answer */
  function broughtIn(answer) {
    [stored, news] = [answer, words.oldResults.added(answer.added)];
    choose({ name: "all" });
  }

  function takenBack() {
    [stored, news] = [null, words.uploads.takenBack];
    board.restart();
  }

  /** @param {string | null} owner */
  function notice(owner) {
    const { upload, added = 0 } = stored ?? {};
    const undo = owner && upload && (() => takeBack(owner, upload, added, takenBack));
    return h(
      "div.notice.stack",
      { role: "status" },
      h("p", {}, news, upload && !owner && [" ", words.uploads.ownerOnly]),
      undo && h("button", { onclick: undo }, words.results.takeBack),
    );
  }

  /** @param {NonNullable<typeof board.value>} loaded */
  function wholeBoard({ member, member: { key, club }, rows, uploaded }) {
    const owner = !linkKey && club?.role === "owner" ? key : null;
    const bringIn = () => bringInOldResults(broughtIn);
    const mayAdd = !linkKey && (!key || club);
    return [
      !linkKey && clubNotice(member, () => board.refresh()),
      news !== "" && notice(owner),
      rows.map((row) => h("a.to-player", { href: linkTo(row.name) }, standing(row))),
      !rows.length && h("p.empty", {}, words.results.noResults),
      key && rows.length > 0 && h("button", { onclick: () => download(key) }, words.results.csv),
      h("p.fault", { role: "alert" }, fault),
      mayAdd && h("button", { onclick: bringIn }, words.oldResults.title),
      owner &&
        uploaded &&
        h("button", { onclick: () => showUploads(owner, takenBack) }, words.uploads.title),
      owner && ownersButtons(owner),
    ];
  }

  function show() {
    const content = [
      player && h("a.button", { href: linkTo(null) }, words.story.back),
      choices(words.results.period, PERIODS, period.name, (name) => choose({ name })),
      period.name === "dates" && h("div.row.dates", {}, dateField("from"), dateField("to")),
      board.show((loaded) =>
        loaded.story ? playerPage(loaded.story, loaded.rows, linkTo) : wholeBoard(loaded),
      ),
    ];
    if (!linkKey) return frame(root, "#/leaderboard", content);
    // Without the tabs, which lead to this phone's own club.
    const home = h("a.plain", { href: "#/", "aria-label": words.home }, icon("home"));
    const header = h("header.bar", {}, home, h("h2", {}, words.leaderboard));
    draw(root, header, h("main.page.stack", {}, content));
  }

  show();
}
