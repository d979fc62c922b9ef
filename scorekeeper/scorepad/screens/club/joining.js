// Giving the phone a club: by a key or a link, or by making one. A key that works is never
// given up without a question.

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
import { namedSets, syncSets, takeSetsAlong } from "../rules/own.js";
import { copyable } from "./links.js";

/** @typedef {import("../../api/club.js").Club} Club */

/** @param {Club} club */
export const describe = (club) =>
  words.club.about(club.name, when(new Date(club.created_at)), club.games);

/** Chat apps add quotes and full stops, and a link is as good as its key. @param {string} text */
const keyIn = (text) => /farkle_[A-Za-z0-9]+/.exec(text)?.[0] ?? text;

/** The phone's present key, if the server knows it. */
async function heldClub() {
  const key = await findClubKey();
  const club = key && (await clubOf(key));
  return club ? { key, club } : null;
}

/** @param {string} key @param {Parameters<typeof setClubKey>[1]} how @param {() => void} done */
function takeKey(key, how, done) {
  setClubKey(key, how);
  syncSets();
  done();
}

/**
 * Takes a club's key. If that would cost the phone a key that works, it asks first.
 * @param {string} key
 * @param {() => void} joined
 */
export async function join(key, joined) {
  const club = await clubOf(key).catch((error) => {
    throw isRefusal(error, "forbidden") ? new Refusal({ code: "one_game_key" }) : error;
  });
  if (!club) throw new Refusal({ code: "unknown_key" });
  if (club.role === "watcher") return location.assign(`#/leaderboard?key=${key}`);
  const held = await heldClub();
  const take = () => takeKey(key, "joined", joined);
  if (!held) return take();
  const owns = held.club.role === "owner";
  if (held.club.id === club.id) return owns ? joined() : take();
  const leave = () =>
    askToLeave(
      words.club.switch,
      words.club.switchHelp(describe(held.club), describe(club)),
      held.key,
      take,
    );
  await syncSets();
  if (!owns || !(held.club.games || namedSets().length)) return leave();

  const onclick = () => {
    dialog.close();
    leave();
  };
  const question = h(
    "span.stack",
    {},
    h("span", {}, words.club.mergeHelp(describe(held.club), describe(club))),
    club.role !== "owner" && h("span", {}, words.club.mergeAsMember),
    h("button", { onclick }, words.club.leaveBehind),
  );
  const merge = async () => {
    await mergeInto(key, held.key);
    takeKey(key, "merged", joined);
  };
  const dialog = confirm(words.club.join, question, merge, words.club.merge(held.club.games));
}

/** @param {string} key of the club that stays @param {string} ending the other's owner's key */
async function mergeInto(key, ending) {
  try {
    await ask({ method: "POST", path: "club/merges", body: { key: ending }, key });
  } catch (error) {
    // If the reply to an earlier try was lost, that club has ended already.
    if (!isRefusal(error, "invalid_request") || (await clubOf(ending))) throw error;
  }
}

/**
 * Asks before the phone gives up a key, and offers a copy of it.
 * @param {string} title
 * @param {string} help
 * @param {string} heldKey
 * @param {() => unknown} leave
 */
const askToLeave = (title, help, heldKey, leave) =>
  confirm(title, h("span.stack", {}, help, copyable(words.club.key, heldKey)), leave);

/** A phone's keyboard would otherwise correct a key as it is typed. */
const AS_TYPED = { autocapitalize: "none", autocorrect: "off", spellcheck: "false" };

/** Takes a club's key or, where the server has one, its sign-up key. @param {() => void} joined */
export const askToJoin = (joined, title = words.club.join, label = words.club.joinLabel) =>
  askText(title, label, "", (text) => joinOrSignUp(text, joined), AS_TYPED);

/** @param {string} text @param {() => void} joined */
async function joinOrSignUp(text, joined) {
  try {
    await join(keyIn(text), joined);
  } catch (error) {
    // A server that wants no sign-up key would make a club for whatever is typed.
    if (!isRefusal(error, "unknown_key") || (await maySignUp(null))) throw error;
    if (!(await maySignUp(text))) throw new Refusal({ code: "unauthorized" });
    const held = await heldClub();
    const signUp = () => startClub(text, joined, !held);
    if (!held) await signUp();
    else askToLeave(words.club.anew, words.club.signUpHelp(describe(held.club)), held.key, signUp);
  }
}

/** The request has no name in it, so that it makes no club. @param {string | null} key */
const maySignUp = (key) =>
  ask({ method: "POST", path: "clubs", body: { name: "" }, key }).catch((error) => {
    if (!isRefusal(error, "unauthorized", "invalid_request")) throw error;
    return isRefusal(error, "invalid_request");
  });

/**
 * @param {string | null} signUpKey
 * @param {() => void} made
 * @param {boolean} keepRules since the club that has them is out of the phone's reach
 */
async function startClub(signUpKey, made, keepRules) {
  const key = await makeClub(signUpKey);
  if (keepRules) takeSetsAlong();
  takeKey(key, "made", made);
}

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
  askToLeave(words.club.anew, words.club.anewHelp, clubKey() ?? "", async () => {
    try {
      await startClub(null, made, true);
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
