// The club's own screen: its name and key, the links that it has given out, its archive, and the
// ways to leave it.

import { ask, isTemporary } from "../../api/http.js";
import { askText, confirm, openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { frame } from "../../ui/frame.js";
import { Loading } from "../../ui/loading.js";
import { explain, when, words } from "../../words/words.js";
import { archiveChooser, askToErase, downloadArchive } from "./archive.js";
import { askToJoin, describe, join } from "./joining.js";
import { addedKeys, addKey, secretOf, stopKeys } from "./keys.js";
import { showLink } from "./links.js";
import { clubNotice, membership } from "./notices.js";

/**
 * @typedef {import("../../api/club.js").Club} Club
 * @typedef {import("./keys.js").Key} Key
 */

/** @param {Element} root @param {URLSearchParams} query */
export function clubScreen(root, query) {
  const page = new Loading(load, show);
  const refresh = () => page.refresh();
  let done = "";

  function show() {
    frame(
      root,
      "#/games",
      h("h2", {}, words.club.title),
      page.show(({ member, keys }) => [
        clubNotice(member, refresh),
        !member.key && archiveChooser(null, refresh),
        member.key && member.club && ownClub(member.key, member.club, keys),
      ]),
    );
  }

  /** @param {string} key @param {Club} club @param {Key[]} keys */
  function ownClub(key, club, keys) {
    const kind = club.role === "owner" ? "owner" : "member";
    const rename = () =>
      askText(words.club.rename, words.club.nameLabel, club.name, async (name) => {
        await ask({ method: "PATCH", path: "club", body: { name }, key });
        await refresh();
      });
    async function erase() {
      await refresh(); // the question says how many games go
      askToErase(key, page.value?.member.club ?? club, refresh);
    }
    return [
      h(
        "section.card.stack.club",
        {},
        h("p", {}, describe(club)),
        h("p.muted", {}, words.club.roles[kind]),
        h("button.main", { onclick: () => showKey(kind, key) }, words.club.showKey),
        kind === "owner" && h("button", { onclick: rename }, words.club.rename),
      ),
      kind === "owner" && [givenOut(key, keys), archive(key, club)],
      h("h3", {}, words.club.leaving),
      h("button", { onclick: () => askToJoin(refresh) }, words.club.joinAnother),
      kind === "owner" && h("button.danger", { onclick: erase }, words.archive.erase),
    ];
  }

  /** @param {string} owner @param {Club} club */
  const archive = (owner, club) =>
    h(
      "section.stack",
      {},
      h("h3", {}, words.archive.title),
      h("p.muted", {}, words.archive.help),
      h("button", { onclick: () => downloadArchive(owner, club) }, words.archive.download),
      archiveChooser(club, refresh),
    );

  /** @param {string} owner @param {Key[]} keys */
  function givenOut(owner, keys) {
    const invite = () =>
      askText(words.club.invite, words.club.inviteLabel, "", async (label) => {
        showKey("member", await addKey(owner, { label }));
        refresh();
      });
    return h(
      "section.stack",
      {},
      h("h3", {}, words.club.givenOut),
      h("button", { onclick: invite }, words.club.invite),
      done && h("p.notice", { role: "status" }, done),
      !keys.length && h("p.muted", {}, words.club.noKeys),
      [...keys].reverse().map((key) => keyCard(owner, key)),
    );
  }

  /** @param {string} owner @param {Key} key */
  function keyCard(owner, key) {
    const kind = key.game ? "guest" : key.watch ? "watcher" : "member";
    const { name, may, stopHelp } = words.club.kinds[kind];
    const [label, secret] = [key.label ?? name, secretOf(key)];
    const stop = () =>
      confirm(words.club.stop, [h("strong", {}, label), ". ", stopHelp], async () => {
        await stopKeys(owner, [key]);
        done = words.club.stopped(label);
        await refresh();
      });
    return h(
      "div.card.stack",
      { "data-key": key.id },
      h(
        "div",
        {},
        h("strong", {}, label),
        h("p.muted", {}, `${may} ${when(new Date(key.created_at))}`),
      ),
      h(
        "div.row",
        {},
        secret && h("button.grow", { onclick: () => showKey(kind, secret, key) }, words.club.show),
        h("button.grow.danger", { onclick: stop }, words.club.stop),
      ),
    );
  }

  /** The key stays in the address until the server has answered for it. @param {string} key */
  async function accept(key) {
    const error = await join(key, refresh).then(
      () => null,
      (error) => error,
    );
    const answered = !isTemporary(error);
    if (answered && location.hash.includes(key)) history.replaceState(history.state, "", "#/club");
    if (!error) return;
    const onclick = () => {
      dialog.close();
      accept(key);
    };
    const again = !answered && h("button.main", { onclick }, words.club.tryAgain);
    const dialog = openDialog(
      words.club.join,
      h("div.stack", {}, h("p.fault", {}, explain(error)), again),
    );
  }

  show();
  const offered = query.get("key");
  if (offered) accept(offered);
}

async function load() {
  const member = await membership();
  const owner = member.club?.role === "owner" && member.key;
  return { member, keys: owner ? await addedKeys(owner) : [] };
}

/** @param {keyof typeof words.club.kinds} kind @param {string} secret @param {Key} [key] */
function showKey(kind, secret, key) {
  const { name, help } = words.club.kinds[kind];
  const place = key?.game ? `/game/${key.game}` : key?.watch ? "/leaderboard" : "/club";
  showLink(name, help, async () => `${place}?key=${secret}`, place === "/club" ? secret : "");
}
