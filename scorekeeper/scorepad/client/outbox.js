// Writes that must count exactly once. Each is saved with its Idempotency-Key before it is
// sent, so that after a lost reply or a reload the same request goes out again.

import { untilAnswered } from "./http.js";
import { recall, remember } from "./memory.js";

/** @typedef {import("./http.js").Call} Call */

/** @param {string} slot one unsent write per slot @param {Call} call */
export function post(slot, call) {
  const keyed = { ...call, headers: { "Idempotency-Key": randomKey() } };
  remember(`unsent.${slot}`, keyed);
  return deliver(slot, keyed);
}

/** Sends what an earlier page left unsent, if anything. @param {string} slot */
export function resume(slot) {
  const call = recall(`unsent.${slot}`);
  return call ? deliver(slot, call) : null;
}

/** @param {string} slot @param {Call} call */
async function deliver(slot, call) {
  try {
    return await untilAnswered(call);
  } finally {
    // Another tab may have put a newer write in the slot.
    const saved = recall(`unsent.${slot}`)?.headers["Idempotency-Key"];
    if (saved === call.headers?.["Idempotency-Key"]) remember(`unsent.${slot}`, null);
  }
}

// Not crypto.randomUUID, which browsers withhold from plain http.
function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
