// Requests to the API, and whether it can be reached.

const TIMEOUT = 8000;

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
  /** @param {{ code: string, detail: string } & Record<string, any>} problem */
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

/** @param {unknown} error @param {string} code */
export const isRefusal = (error, code) => error instanceof Refusal && error.problem.code === code;

/** @type {(reachable: boolean) => void} */
let report = () => {};

/** @param {(reachable: boolean) => void} listener */
export function onReachability(listener) {
  report = listener;
  addEventListener("offline", () => report(false));
  addEventListener("online", () => once({ path: "health" }).catch(() => {}));
}

/** One try. Gives null for a reply with no body. @param {Call} call @returns {Promise<any>} */
export async function once({ path, method = "GET", body, key, headers }) {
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
    if (reply.status >= 500) throw new Error(answer.detail);
    if (reply.status >= 400) throw new Refusal(answer);
    report(true);
    return answer;
  } catch (error) {
    report(error instanceof Refusal);
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

/** Tries until the server accepts or refuses. @param {Call} call @returns {Promise<any>} */
export async function untilAnswered(call) {
  for (let wait = 250; ; wait = Math.min(wait * 2, 4000)) {
    try {
      return await once(call);
    } catch (error) {
      if (error instanceof Refusal) throw error;
      await pause(wait);
    }
  }
}

/** Every page of a list. @param {string} path @param {string | null} [key] */
export async function allOf(path, key = null) {
  const items = [];
  for (let next = path; next; ) {
    const page = await untilAnswered({ path: next, key });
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
