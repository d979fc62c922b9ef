// Requests to the API, and whether it can be reached.

const TIMEOUT = 8000;
const TIMEOUT_FOR_A_FILE = 120_000;
const TRIES = 4;

/**
 * @typedef {object} Call
 * @property {string} path
 * @property {string} [method]
 * @property {object} [body] sent as JSON, unless it is a file
 * @property {string | null} [key]
 * @property {Record<string, string>} [headers]
 * @property {boolean} [patient] for work that takes the server long. It is waited for without a
 *   time limit, since a late answer does not mean that the server is away.
 * @property {AbortSignal} [signal] withdraws the request, which says nothing about the server
 */

/** Why something was not done: the server's no, or the lack of an answer. */
export class Refusal extends Error {
  /** @param {{ code: string, detail?: string } & Record<string, any>} problem */
  constructor(problem) {
    super(problem.detail ?? problem.code);
    this.problem = problem;
  }
}

/** @param {unknown} error @param {string[]} codes */
export const isRefusal = (error, ...codes) =>
  error instanceof Refusal && codes.includes(error.problem.code);

/** Whether the same request may well succeed later. @param {unknown} error */
export function isTemporary(error) {
  if (!(error instanceof Refusal)) return false;
  const { code, status } = error.problem;
  return code === "needs_server" || status >= 500 || status === 408 || status === 429;
}

/** For work that nobody waits on, and that is taken up again later. @param {unknown} error */
export function ignoreRefusal(error) {
  if (!(error instanceof Refusal)) throw error;
}

export const needsServer = () => new Refusal({ code: "needs_server" });

/** Fires "change" when the server is lost or found. */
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
  if (call.signal?.aborted) throw needsServer();
  // What a proxy or a hotel's sign-in page says is no answer.
  const heard = reply && (reply.ok || answer?.code);
  report(Boolean(heard));
  if (!heard) throw needsServer();
  const ahead = Date.now() - Date.parse(reply.headers.get("Date") ?? "");
  clockError = Math.abs(ahead) > 60_000 ? ahead : 0;
  if (reply.ok) return answer;
  throw new Refusal({ retry_after: Number(reply.headers.get("Retry-After")), ...answer });
}

/** @param {Call} call */
async function exchange({ path, method = "GET", body, key, headers, patient, signal }) {
  const isFile = body instanceof Blob;
  const timeout = new AbortController();
  const limit = isFile ? TIMEOUT_FOR_A_FILE : TIMEOUT;
  const timer = patient ? undefined : setTimeout(() => timeout.abort(), limit);
  signal?.addEventListener("abort", () => timeout.abort());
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

/** A few tries, as many as a person will wait for. @param {Call} call @returns {Promise<any>} */
export async function ask(call) {
  const giveUp = performance.now() + TIMEOUT;
  for (let tries = 1; ; tries++) {
    try {
      return await request(call);
    } catch (/** @type {any} */ error) {
      if (!isTemporary(error)) throw error;
      const wait = Math.max(100 * 2 ** tries, 1000 * (error.problem.retry_after ?? 0));
      if (tries === TRIES || performance.now() + wait > giveUp) throw error;
      await pause(wait);
    }
  }
}

/** @type {Map<string, string>} */
const keysOfActs = new Map();

/**
 * A write that counts once, however often the user sends it again.
 * @param {Call} call names the version that it follows, so that it is like no other
 */
export async function act(call) {
  const text = JSON.stringify(call);
  const key = keysOfActs.get(text) ?? randomKey();
  keysOfActs.set(text, key);
  try {
    return await ask({ ...call, headers: idempotent(key) });
  } catch (error) {
    throw isTemporary(error) ? new Refusal({ code: "unanswered" }) : error;
  }
}

/** Every page of a list. @param {string} path @param {string | null} [key] */
export async function allOf(path, key = null) {
  const items = [];
  for (let next = path; next; ) {
    const page = await ask({ path: next, key });
    items.push(...page.items);
    next = page.next;
  }
  return items;
}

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

/** The header that lets a write be tried again and count once. @param {string} key */
export const idempotent = (key) => ({ "Idempotency-Key": key });

// Not crypto.randomUUID, which browsers withhold from plain http.
export function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
