// Requests to the API, and whether it can be reached.

const TIMEOUT = 8000;
const TRIES_FOR_A_PERSON = 4;

/**
 * @typedef {object} Call
 * @property {string} path
 * @property {string} [method]
 * @property {object} [body]
 * @property {string | null} [key]
 * @property {Record<string, string>} [headers]
 */

/** The server's final no. Anything else that goes wrong is worth another try. */
export class Refusal extends Error {
  /** @param {{ code: string, detail?: string } & Record<string, any>} problem */
  constructor(problem) {
    super(problem.detail ?? problem.code);
    this.problem = problem;
  }
}

/** The server is there, and asks for another try later. */
class Busy extends Error {
  /** @param {Refusal["problem"]} problem @param {number} wait in milliseconds */
  constructor(problem, wait) {
    super(problem.detail);
    this.problem = problem;
    this.wait = wait;
  }
}

/** @param {unknown} error @param {string[]} codes @returns {error is Refusal} */
export const isRefusal = (error, ...codes) =>
  error instanceof Refusal && codes.includes(error.problem.code);

export const needsServer = () => new Refusal({ code: "needs_server" });

/** Fires "change" when `reachable` does. */
export const connection = new EventTarget();
let answered = true;

/** Whether the latest request got an answer. */
export const reachable = () => answered;

/** @param {boolean} gotAnswer */
function report(gotAnswer) {
  if (gotAnswer === answered) return;
  answered = gotAnswer;
  connection.dispatchEvent(new Event("change"));
}

addEventListener("offline", () => report(false));

/** One try. Gives null for a reply with no body. @param {Call} call @returns {Promise<any>} */
export async function once({ path, method = "GET", body, key, headers }) {
  // fetch throws on what a header cannot hold, and that would look like a lost connection.
  if (key && /[^ -~]/.test(key)) throw new Refusal({ code: "unauthorized" });
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), TIMEOUT);
  try {
    const reply = await fetch(path, {
      method,
      body: body ? JSON.stringify(body) : null,
      cache: "no-store",
      signal: timeout.signal,
      headers: {
        ...(body && { "Content-Type": "application/json" }),
        ...(key && { Authorization: `Bearer ${key}` }),
        ...headers,
      },
    });
    // A hotel's sign-in page is not JSON, and so counts as no answer.
    const answer = [204, 304].includes(reply.status) ? null : await reply.json();
    if (!reply.ok && reply.status !== 304) throw failure(reply, answer);
    report(true);
    return answer;
  } catch (error) {
    report(error instanceof Refusal || error instanceof Busy);
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

/** @param {Response} reply @param {any} problem */
function failure({ status, headers }, problem) {
  if (!problem?.code) return new Error(`Something on the way answered ${status}.`);
  if (status < 500 && status !== 408 && status !== 429) return new Refusal(problem);
  return new Busy(problem, 1000 * Number(headers.get("Retry-After")) || 0);
}

/** Tries until the server accepts or refuses. @param {Call} call @returns {Promise<any>} */
export async function untilAnswered(call) {
  for (let tries = 1; ; tries++) {
    try {
      return await once(call);
    } catch (error) {
      if (error instanceof Refusal) throw error;
      await backOff(tries, error);
    }
  }
}

/**
 * For what a person waits on: a few tries, and then a refusal that says why.
 * @param {Call} call
 * @returns {Promise<any>}
 */
export async function ask(call) {
  const giveUp = performance.now() + TIMEOUT;
  for (let tries = 1; ; tries++) {
    try {
      return await once(call);
    } catch (error) {
      if (error instanceof Refusal) throw error;
      const busy = error instanceof Busy;
      const late = performance.now() + (busy ? error.wait : 0) > giveUp;
      if (late || tries === TRIES_FOR_A_PERSON || !navigator.onLine) {
        throw busy ? new Refusal(error.problem) : needsServer();
      }
      await backOff(tries, error);
    }
  }
}

/**
 * Every page of a list.
 * @param {string} path
 * @param {string | null} [key]
 * @param {(call: Call) => Promise<any>} [send]
 */
export async function allOf(path, key = null, send = untilAnswered) {
  const items = [];
  for (let next = path; next; ) {
    const page = await send({ path: next, key });
    items.push(...page.items);
    next = page.next;
  }
  return items;
}

/** The wait before another try. @param {number} tries @param {unknown} error */
export const backOff = (tries, error) =>
  pause(Math.max(Math.min(100 * 2 ** tries, 3000), error instanceof Busy ? error.wait : 0));

/** Ends early when the network or the page comes back. @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => {
    const over = new AbortController();
    const end = () => resolve(over.abort());
    setTimeout(end, milliseconds);
    addEventListener("online", end, { signal: over.signal });
    document.addEventListener("visibilitychange", end, { signal: over.signal });
  });
}

/** The header that lets a write be tried again and count once. */
export const idempotent = (key = randomKey()) => ({ "Idempotency-Key": key });

// Not crypto.randomUUID, which browsers withhold from plain http.
export function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {(reachable: boolean) => void} listener */
export function onReachability(listener) {
  connection.addEventListener("change", () => listener(reachable()));
}
