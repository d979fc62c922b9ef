// What the start screen shows of the club: notices, the game to go back to, and known players.

import { ask } from "../../api/http.js";
import { refreshCopy } from "../../sync/outbox.js";
import { gamesOnPhone } from "../../sync/position.js";
import { gameCard } from "../../ui/frame.js";
import { Loading } from "../../ui/loading.js";
import { words } from "../../words/words.js";
import { clubNotice, membership } from "../club/notices.js";
import { byNewest, newestFirst } from "../games/past-games.js";

/** @typedef {import("../../api/types.js").Game} Game */

/** @param {() => void} changed @param {AbortSignal} leaving */
export function clubAtHome(changed, leaving) {
  const home = new Loading(load, redraw);
  let unfinished = toResume([]);

  function redraw() {
    unfinished = toResume(home.value?.latest ?? []);
    if (!leaving.aborted) changed();
  }

  if (unfinished) refreshCopy(unfinished.id).then(redraw);
  return {
    notices() {
      return [
        unfinished && gameCard(unfinished, words.resume),
        clubNotice(home.value?.member, () => home.refresh()),
      ];
    },
    /** As they were last spelt, latest first. */
    get known() {
      return home.value?.known ?? [];
    },
    /** Who sat at the club's latest game, after any renames and late joins. */
    get lastPlayers() {
      const players = home.value?.latest[0]?.players ?? [];
      return players.length > 1 ? players.map(({ name }) => name) : null;
    },
  };
}

/** The newest game, or else the one last opened, if it is in play. @param {Game[]} latest */
const toResume = (latest) => [newestFirst(latest)[0], gamesOnPhone()[0]].find((game) => game?.turn);

async function load() {
  const member = await membership();
  const first = async (/** @type {string} */ path) =>
    member.club ? (await ask({ path, key: member.key })).items : [];
  /** @type {[Game[], { name: string }[]]} */
  const [games, players] = await Promise.all([
    first("games?limit=3"),
    first("club/players?limit=24"),
  ]);
  const latest = games.sort(byNewest); // an import is listed by when it came
  return { member, latest, known: players.map(({ name }) => name) };
}
