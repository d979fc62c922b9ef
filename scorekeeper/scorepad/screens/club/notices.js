// The phone's club as the screens outside a game know it, and what they must say of it.

import { clubOf, findClubKey } from "../../api/club.js";
import { recall, remember } from "../../api/storage.js";
import { h } from "../../ui/dom.js";
import { iconButton } from "../../ui/pictures.js";
import { words } from "../../words/words.js";
import { askToJoin, keyStopped } from "./joining.js";

/**
 * With a key and no club, the key has stopped working.
 * @typedef {{ key: string | null, club: import("../../api/club.js").Club | null }} Membership
 */

/** @returns {Promise<Membership>} */
export async function membership() {
  const key = await findClubKey();
  return { key, club: key ? await clubOf(key) : null };
}

/** @param {Membership | undefined} member @param {() => void} changed */
export const stoppedKeyNotice = (member, changed) =>
  member?.key && !member.club && h("section.notice", {}, keyStopped(changed));

/**
 * A browser keeps a club for each address of the server, so a new address looks like a first visit.
 * @param {Membership | undefined} member
 * @param {() => void} changed
 */
export const playedBefore = (member, changed) =>
  member &&
  !member.key &&
  h("button.plain.played-before", { onclick: () => askToJoin(changed) }, words.club.playedBefore);

/**
 * For the screens that show a club's games, which is where clubs first matter.
 * @param {Membership | undefined} member
 * @param {() => void} changed
 */
export function clubNotice(member, changed) {
  if (!member) return null;
  if (member.key && !member.club) return stoppedKeyNotice(member, changed);
  if (!member.key) {
    const join = h("button", { onclick: () => askToJoin(changed) }, words.club.join);
    return h("section.notice.stack", {}, h("p", {}, words.club.none), join);
  }
  const news = words.club.news[recall("club-news")];
  const onclick = () => {
    remember("club-news", null);
    changed();
  };
  return (
    news &&
    h(
      "section.notice.row",
      { role: "status" },
      h("p.grow", {}, news),
      iconButton("close", words.club.dismiss, { onclick }),
    )
  );
}
