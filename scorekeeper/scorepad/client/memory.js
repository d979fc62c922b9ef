// What the phone remembers. Where storage is refused, that lasts as long as the page.

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/** @param {string} name @returns {any} */
export function recall(name) {
  if (unsaved.has(name)) return unsaved.get(name);
  try {
    return JSON.parse(localStorage.getItem(`farkle.${name}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} name @param {unknown} value null forgets */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(`farkle.${name}`);
    else localStorage.setItem(`farkle.${name}`, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
}
