// Requests to the API, and whether it can be reached.

const TIMEOUT = 8000;
const TIMEOUT_FOR_A_FILE = 120_000;
const TRIES_FOR_A_PERSON = 4;

/**
 * @typedef {object} Call
 * @property {string} path
 * @property {string} [method]
 * @property {object} [body] sent as JSON, unless it is a file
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

/** No answer, or one that asks for another try later. */
class Setback extends Error {
  /** @param {Refusal["problem"]} problem @param {number} wait in milliseconds */
  constructor(problem = { code: "needs_server" }, wait = 0) {
    super(problem.code);
    this.problem = problem;
    this.wait = wait;
  }
}

/** @param {unknown} error @param {string[]} codes */
export const isRefusal = (error, ...codes) =>
  error instanceof Refusal && codes.includes(error.problem.code);

/** Whether the same request may well succeed later. @param {unknown} error */
export const isTemporary = (error) =>
  error instanceof Setback ||
  (error instanceof Refusal &&
    (error.problem.code === "needs_server" || busy(error.problem.status)));

/** @param {number} status */
const busy = (status) => status >= 500 || status === 408 || status === 429;

export const needsServer = () => new Refusal({ code: "needs_server" });

/** Fires "change" when `reachable` does. */
export const connection = new EventTarget();
let answered = true;
let clockError = 0;

/** The time, by the server's clock if the phone's is far off. */
export const now = () => new Date(Date.now() - clockError).toISOString();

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
export async function request(call) {
  // fetch throws on what a header cannot hold, and that would look like a lost connection.
  if (/[^ -~]/.test(call.key ?? "")) throw new Refusal({ code: "unauthorized" });
  const { reply, answer } = await exchange(call).catch(() => ({ reply: null, answer: null }));
  // What a proxy or a hotel's sign-in page says is no answer.
  const heard = reply && (reply.ok || answer?.code);
  report(Boolean(heard));
  if (!heard) throw new Setback();
  const ahead = Date.now() - Date.parse(reply.headers.get("Date") ?? "");
  clockError = Math.abs(ahead) > 60_000 ? ahead : 0;
  if (reply.ok) return answer;
  if (!busy(reply.status)) throw new Refusal(answer);
  throw new Setback(answer, 1000 * Number(reply.headers.get("Retry-After")) || 0);
}

/** @param {Call} call */
async function exchange({ path, method = "GET", body, key, headers }) {
  const isFile = body instanceof Blob;
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), isFile ? TIMEOUT_FOR_A_FILE : TIMEOUT);
  try {
    const reply = await fetch(path, {
      method,
      body: isFile ? body : body ? JSON.stringify(body) : null,
      cache: "no-store",
      signal: timeout.signal,
      headers: {
        ...(body && !isFile && { "Content-Type": "application/json" }),
        ...(key && { Authorization: `Bearer ${key}` }),
        ...headers,
      },
    });
    return { reply, answer: reply.status === 204 ? null : await reply.json() };
  } finally {
    clearTimeout(timer);
  }
}

/** Tries until the server accepts or refuses. @param {Call} call @returns {Promise<any>} */
export async function untilAnswered(call) {
  for (let tries = 1; ; tries++) {
    try {
      return await request(call);
    } catch (error) {
      if (!(error instanceof Setback)) throw error;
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
      return await request(call);
    } catch (error) {
      if (!(error instanceof Setback)) throw error;
      const late = performance.now() + error.wait > giveUp;
      if (late || tries === TRIES_FOR_A_PERSON) throw new Refusal(error.problem);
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
export async function allOf(path, key = null, send = ask) {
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
  pause(Math.max(Math.min(100 * 2 ** tries, 3000), error instanceof Setback ? error.wait : 0));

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
