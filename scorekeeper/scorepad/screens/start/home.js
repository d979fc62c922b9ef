// What a new game starts from: the club's last game and its people, and a game to go back to.

import { guestKey } from "../../api/club.js";
import { ask } from "../../api/http.js";
import { gamesOnPhone, mayScore, refreshCopy } from "../../sync/games.js";
import { gameCard } from "../../ui/frame.js";
import { Loading } from "../../ui/loading.js";
import { words } from "../../words/words.js";
import { membership, playedBefore, stoppedKeyNotice } from "../club/notices.js";
import { totalsOnly } from "../game/play/news.js";
import { newestFirst } from "../games/past-games.js";
import { sameName } from "../rules/own.js";

/** @import { Game, Schemas } from "../../api/types.js" */

/** @param {() => void} changed @param {AbortSignal} leaving */
export function clubHistory(changed, leaving) {
  const home = new Loading(load, redraw);
  let past = readPastGames();

  function redraw() {
    past = readPastGames();
    if (!leaving.aborted) changed();
  }

  /** This reads every copy on the phone, so its result is kept between drawings. */
  function readPastGames() {
    // An old result says nothing of how the table plays.
    const games = newestFirst(home.value?.latest ?? []).filter((game) => !totalsOnly(game));
    const game = games.find(isOwn);
    const table = game && {
      players: game.players.map(({ name }) => asNowSpelt(name)),
      rules: game.rules,
      at: game.created_at,
    };
    return { unfinished: toResume(games), table };
  }

  /** False for a game that the phone has only watched, or scored as a guest. @param {Game} game */
  function isOwn({ id, open }) {
    const isClubs = home.value?.latest.some((game) => game.id === id);
    return isClubs || (!open && mayScore(id) && !guestKey(id));
  }

  /** The server keeps renames free of circles. @param {string} name @returns {string} */
  function asNowSpelt(name) {
    const rename = home.value?.renames.find(({ from }) => sameName(from, name));
    const isKnown = home.value?.known.some((known) => sameName(known, name));
    return rename && !isKnown ? asNowSpelt(rename.to) : name;
  }

  if (past.unfinished) refreshCopy(past.unfinished.id).then(redraw);
  return {
    notices: () => [
      past.unfinished && gameCard(past.unfinished, words.resume),
      stoppedKeyNotice(home.value?.member, () => home.refresh()),
    ],
    /** @param {() => void} joined */
    playedBefore: (joined) =>
      playedBefore(home.value?.member, () => {
        home.refresh();
        joined();
      }),
    /** The club's players, as they were last spelt, the latest first. */
    known: () => home.value?.known ?? [],
    /** The people and the rules with which the last game ended. */
    lastTable: () => past.table,
  };
}

/** The newest game, or else the one last opened, if it is in play. @param {Game[]} games */
const toResume = (games) => [games[0], gamesOnPhone()[0]].find((game) => game?.turn);

async function load() {
  const member = await membership();
  const items = async (/** @type {string} */ path) =>
    member.club ? (await ask({ path, key: member.key })).items : [];
  async function latestGames() {
    const newest = await items("games?limit=1");
    return newest.some(totalsOnly) ? items("games?limit=200") : newest;
  }
  /** @type {[Game[], Schemas["KnownPlayer"][], Schemas["Rename"][]]} */
  const [latest, people, renames] = await Promise.all([
    latestGames(),
    items("club/players?limit=24"),
    items("club/renames?limit=200"),
  ]);
  return { member, latest, known: people.map(({ name }) => name), renames };
}
