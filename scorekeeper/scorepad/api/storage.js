// What the phone remembers. Where storage is refused, that lasts as long as the page.

const PREFIX = "farkle.";

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/** @param {string} name @returns {any} */
export function recall(name) {
  if (unsaved.has(name)) return unsaved.get(name);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} name @param {unknown} value null forgets */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
}

/** False if closing the page would lose it. @param {string} name */
export const isStored = (name) => !unsaved.has(name);

/** What follows `start` in each name that begins with it. @param {string} start */
export function namesAfter(start) {
  const names = new Set([...unsaved.keys()].map((name) => PREFIX + name));
  try {
    for (const name of Object.keys(localStorage)) names.add(name);
  } catch {
    // Storage is turned off.
  }
  const whole = PREFIX + start;
  return [...names]
    .filter((name) => name.startsWith(whole))
    .map((name) => name.slice(whole.length));
}
