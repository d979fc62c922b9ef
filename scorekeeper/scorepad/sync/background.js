// What the page does by itself on every screen: it sends what waits, notices when the server is
// back, looks for play that the server has lost, and frees storage.

import { connection, ignoreRefusal, needsServer, pause, reachable, request } from "../api/http.js";
import { changes, clearTaps, copies, forget, isUnsent, read, save, unsent } from "./copies.js";
import { check, send } from "./outbox.js";
import { stockUp } from "./rules.js";
import { guardsPlay } from "./states.js";

const BETWEEN_TRIES = 2000;
/** A page that stays open may never see the server go away for a restore. */
const BETWEEN_CHECKS = 3_600_000;
/** How many of the latest copies keep their taps, their log, and a place in the list. */
const KEPT = { taps: 5, log: 30, game: 200 };

export async function keepInStep() {
  let checkedAt = -Infinity;
  let parted = 0;
  connection.addEventListener("change", () => {
    checkedAt = -Infinity;
  });
  // A server that has lost play in one game may have lost others.
  changes.addEventListener("change", () => {
    const before = parted;
    parted = unsent().filter(({ conflict }) => conflict).length;
    if (parted > before) checkedAt = -Infinity;
  });
  for (; ; await pause(BETWEEN_TRIES)) {
    for (const { name } of unsent()) send(name);
    try {
      if (!reachable()) await request({ path: "health" });
      await stockUp().catch(ignoreRefusal);
      if (Date.now() - checkedAt < BETWEEN_CHECKS) continue;
      checkedAt = Date.now();
      await checkAll();
    } catch (error) {
      ignoreRefusal(error);
    }
  }
}

/** Compares the copies with the server. An old one is cut down only once the server is seen to have its play. */
async function checkAll() {
  for (const [place, copy] of copies().entries()) {
    try {
      if (guardsPlay(copy)) await check(copy.name);
      cutDown(copy.name, place);
    } catch (error) {
      ignoreRefusal(error);
      if (!reachable()) throw needsServer();
    }
  }
}

/** @param {string} name @param {number} place among the copies, the latest used first */
function cutDown(name, place) {
  const copy = read(name);
  if (place < KEPT.taps || !copy || isUnsent(copy)) return;
  if (unsent().some(({ start }) => start?.after === name)) return;
  if (place >= KEPT.game) return forget(name);
  clearTaps(copy);
  if (place >= KEPT.log && (copy.log || copy.entered))
    save({ ...copy, log: null, sheet: { turns: [], adjustments: [] }, entered: false });
}
