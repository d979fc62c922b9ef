// Giving the phone a club: by a key or a link, or by making one. Nothing here is done unasked.

import {
  clubKey,
  clubOf,
  findClubKey,
  keepGuestKeys,
  makeClub,
  rightsOf,
  setClubKey,
} from "../../api/club.js";
import { ask, isRefusal, Refusal } from "../../api/http.js";
import { askText, confirm, openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { when, words } from "../../words/words.js";
import { copyable } from "./links.js";

/** @typedef {import("../../api/club.js").Club} Club */

/** @param {Club} club */
export const describe = (club) => words.club.about(when(new Date(club.created_at)), club.games);

/** Chat apps add quotes and full stops, and a link is as good as its key. @param {string} text */
const keyIn = (text) => /farkle_[A-Za-z0-9]+/.exec(text)?.[0] ?? text;

/**
 * Takes a club's key, after asking if that would cost the phone a key that works.
 * @param {string} key
 * @param {() => void} joined
 */
export async function join(key, joined) {
  const club = await clubOf(key).catch((error) => {
    throw isRefusal(error, "forbidden") ? new Refusal({ code: "one_game_key" }) : error;
  });
  if (!club) throw new Refusal({ code: "unknown_key" });
  if (club.role === "watcher") return location.assign(`#/leaderboard?key=${key}`);
  const heldKey = await findClubKey();
  const held = heldKey && (await clubOf(heldKey));
  const take = () => {
    setClubKey(key, "joined");
    joined();
  };
  if (!held) return take();
  if (held.id === club.id) return held.role === "owner" ? joined() : take();
  const question = h(
    "span.stack",
    {},
    words.club.switchHelp(describe(held), describe(club)),
    copyable(words.club.key, heldKey),
  );
  confirm(words.club.switch, question, take);
}

/** A keyboard would otherwise mend what is typed. */
const AS_TYPED = { autocapitalize: "none", autocorrect: "off", spellcheck: "false" };

/** Takes a club's key or, where the server has one, its sign-up key. @param {() => void} joined */
export const askToJoin = (joined, title = words.club.join, label = words.club.joinLabel) =>
  askText(title, label, "", (text) => joinOrSignUp(text, joined), AS_TYPED);

/** @param {string} text @param {() => void} joined */
async function joinOrSignUp(text, joined) {
  try {
    await join(keyIn(text), joined);
  } catch (error) {
    if (!isRefusal(error, "unknown_key") || !(await wantsSignUp())) throw error;
    await makeClub(text);
    joined();
  }
}

/** Any other server would make a club for whatever is typed. With no name, none is made. */
const wantsSignUp = () =>
  ask({ method: "POST", path: "clubs", body: { name: "" } }).catch((error) =>
    isRefusal(error, "unauthorized"),
  );

/** For a phone that may not score a game. @param {string} id @param {() => void} given */
export function askForKey(id, given) {
  async function take(/** @type {string} */ text) {
    const key = keyIn(text);
    if (!(await rightsOf(id, key)).score) throw new Refusal({ code: "does_not_score" });
    await join(key, given).catch((error) => {
      if (!isRefusal(error, "one_game_key")) throw error;
      keepGuestKeys(id, [key]);
      given();
    });
  }
  askText(words.sharing.enterKey, words.sharing.keyLabel, "", take, AS_TYPED);
}

/** For a phone whose key has stopped working. @param {() => void} made */
function askToStartAnew(made) {
  confirm(words.club.anew, words.club.anewHelp, async () => {
    try {
      await makeClub();
      made();
    } catch (error) {
      if (!isRefusal(error, "unauthorized")) throw error;
      askToSignUp(made);
    }
  });
}

/** @param {() => void} done */
const askToSignUp = (done) => askToJoin(done, words.club.keyNeeded, words.club.signUpLabel);

/** When the server refuses a new game for want of a key. @param {() => void} done */
export function askForClub(done) {
  if (!clubKey()) return askToSignUp(done);
  const dialog = openDialog(words.club.key, () =>
    keyStopped(() => {
      dialog.close();
      done();
    }),
  );
}

/** @param {() => void} mended */
export const keyStopped = (mended) =>
  h(
    "div.stack",
    {},
    h("p", { role: "alert" }, words.club.keyStoppedHelp),
    h("button", { onclick: () => askToJoin(mended) }, words.club.join),
    h("button", { onclick: () => askToStartAnew(mended) }, words.club.anew),
  );
