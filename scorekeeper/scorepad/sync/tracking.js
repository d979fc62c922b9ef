// Keeping the copy of the game on the screen complete: the game, its sheet, its scoring table, and
// what this phone may do in it.

import { accessTo } from "../api/club.js";
import { backOff, isTemporary, Refusal } from "../api/http.js";
import { change, changes, create, read } from "./copies.js";
import { follow, liveness } from "./live.js";
import { hear, refresh } from "./outbox.js";
import { knownTable, scoringTable } from "./rules.js";
import { catchUp, sheetLags } from "./sheet.js";

/** @import { Game } from "../api/types.js" */

/**
 * @param {string} name the copy's, which is made if there is none
 * @param {string} id
 * @param {{ heard: () => void, gone: () => void }} listener
 * @param {AbortSignal} leaving
 */
export function track(name, id, { heard, gone }, leaving) {
  let fetching = false;
  let accessAsked = false;
  /** Whether the server has been in sight since the sheet was fetched, and so was not restored. */
  let unbroken = false;
  /** The version that `fillIn` last worked on. */
  let tried = "";

  /** @param {Game} game */
  function take(game) {
    if (read(name)) hear(name, game);
    else create(name, game);
    heard();
    return game;
  }

  async function poll() {
    const game = take(await refresh(id));
    tried = "";
    fillIn();
    return game;
  }

  /** One round of requests for each version of the game, and again after each poll. */
  async function fillIn(failures = 0) {
    const copy = read(name);
    if (!copy || fetching || leaving.aborted) return;
    const state = `${copy.game.version} ${copy.game.updated_at}`;
    if (tried === state) return;
    [tried, fetching] = [state, true];
    const sheet = sheetLags(copy) && !copy.conflict && catchUp(copy, unbroken);
    const failure = (await Promise.allSettled([sheet, equip(copy.game)])).find(
      (result) => result.status === "rejected",
    )?.reason;
    unbroken = !failure;
    if (isTemporary(failure)) {
      await backOff(failures + 1, failure);
      tried = "";
    }
    fetching = false;
    if (failure && !isTemporary(failure) && !(failure instanceof Refusal)) throw failure;
    fillIn(failure ? failures + 1 : 0);
  }

  /** The pad shows once the access is known, so by then the phone can forecast. @param {Game} game */
  async function equip({ rules }) {
    const table = !knownTable(rules) && scoringTable(rules);
    const [access] = await Promise.all([!accessAsked && accessTo(id), table]);
    accessAsked = true;
    if (access) change(name, { access });
  }

  const broken = () => {
    unbroken = false;
  };
  liveness.addEventListener("change", broken, { signal: leaving });
  document.addEventListener("visibilitychange", broken, { signal: leaving });
  changes.addEventListener("change", () => fillIn(), { signal: leaving });
  follow(id, { hear: take, poll, gone }, leaving);
}
