// The club's players over a span of time. With a key in the address it is that club's, to read.

import { clubOf } from "../../api/club.js";
import { saveFile } from "../../api/files.js";
import { allOf, ask, Refusal } from "../../api/http.js";
import { draw, h } from "../../ui/dom.js";
import { choices } from "../../ui/fields.js";
import { figuresCard } from "../../ui/figures.js";
import { frame } from "../../ui/frame.js";
import { Loading } from "../../ui/loading.js";
import { icon } from "../../ui/pictures.js";
import { explain, language, words } from "../../words/words.js";
import { watchKey } from "../club/keys.js";
import { showLink } from "../club/links.js";
import { clubNotice, membership } from "../club/notices.js";
import { mergeNames } from "./merging.js";
import { dayOf, span } from "./periods.js";

/** @typedef {import("./periods.js").Period} Period */

const PERIODS = /** @type {[Period["name"], string][]} */ (Object.entries(words.results.periods));
const decimal = new Intl.NumberFormat(language, { maximumFractionDigits: 1 }).format;

/** @param {Element} root @param {URLSearchParams} query */
export function leaderboardScreen(root, query) {
  const linkKey = query.get("key");
  const named = query.get("period") ?? "";
  const period = /** @type {Period} */ ({
    name: Object.hasOwn(words.results.periods, named) ? named : "all",
    from: query.get("from") ?? `${new Date().getFullYear()}-01-01`,
    to: query.get("to") ?? dayOf(new Date()),
  });
  let fault = "";

  const board = new Loading(async () => {
    const member = linkKey ? { key: linkKey, club: await clubOf(linkKey) } : await membership();
    if (linkKey && !member.club) throw new Refusal({ code: "link_stopped" });
    const path = `club/stats?${new URLSearchParams({ ...span(period), limit: "200" })}`;
    return { member, rows: member.club ? await allOf(path, member.key, ask) : [] };
  }, show);

  /** This screen's address. @param {string | null} key */
  function place(key) {
    const { name, ...dates } = period;
    const parts = { period: name, ...(name === "dates" && dates), ...(key && { key }) };
    return `/leaderboard?${new URLSearchParams(parts)}`;
  }

  /** @param {Partial<Period>} changes */
  function choose(changes) {
    Object.assign(period, changes);
    history.replaceState(history.state, "", `#${place(linkKey)}`);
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

  function show() {
    const content = [
      choices(words.results.period, PERIODS, period.name, (name) => choose({ name })),
      period.name === "dates" && h("div.row.dates", {}, dateField("from"), dateField("to")),
      board.show(({ member, member: { key, club }, rows }) => [
        !linkKey && clubNotice(member, () => board.refresh()),
        rows.length ? rows.map(standing) : h("p.empty", {}, words.results.noResults),
        key && rows.length > 0 && h("button", { onclick: () => download(key) }, words.results.csv),
        h("p.fault", { role: "alert" }, fault),
        key && !linkKey && club?.role === "owner" && ownersButtons(key),
      ]),
    ];
    if (!linkKey) return frame(root, "#/leaderboard", content);
    // Without the tabs, which lead to this phone's own club.
    const home = h("a.plain", { href: "#/", "aria-label": words.home }, icon("home"));
    const header = h("header.bar", {}, home, h("h2", {}, words.leaderboard));
    draw(root, header, h("main.page.stack", {}, content));
  }

  show();
}

/** @param {import("../../api/types.js").Schemas["Standing"]} row */
function standing(row) {
  const heading = h(
    "span.grow.standing",
    {},
    h("span.grow", { dir: "auto" }, row.name),
    h("span.badge", {}, words.results.record(row.wins, row.games)),
    h("small.muted", {}, words.results.sums(row.points, decimal(row.average_rank))),
  );
  return figuresCard(heading, row);
}
