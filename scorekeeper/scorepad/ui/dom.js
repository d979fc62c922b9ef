// Building and updating the page. Strings become text nodes, never markup.

/** @typedef {Node | string | number | false | null | undefined | Child[]} Child */

const SVG_TAGS = ["svg", "circle", "line", "path", "polyline", "rect", "text"];

/** @type {WeakMap<Element, Record<string, unknown>>} */
const handlersOf = new WeakMap();

/**
 * @param {string} selector a tag with classes, as in "button.main"
 * @param {Record<string, unknown>} attributes `onclick` and the like take functions
 * @param {Child[]} children
 * @returns {any}
 */
export function h(selector, attributes = {}, ...children) {
  const [tag = "div", ...classes] = selector.split(".");
  const element = SVG_TAGS.includes(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  if (tag === "button") element.setAttribute("type", "button");
  /** @type {Record<string, unknown>} */
  const handlers = {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "class") classes.push(...String(value || "").split(" "));
    else if (name.startsWith("on")) handlers[name] = value;
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  listen(element, handlers);
  element.classList.add(...classes.filter(Boolean));
  element.append(...nodes(children));
  return element;
}

/**
 * Makes a parent's children like the given ones, keeping the elements that are there. A button
 * that was replaced under a thumb would lose the tap, and the focus. `data-key` forces a new one.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function draw(parent, ...children) {
  const wanted = nodes(children);
  for (const [index, next] of wanted.entries()) {
    const old = parent.childNodes[index];
    if (old === next) continue;
    if (!old) parent.append(next);
    else if (old instanceof Element && next instanceof Element && alike(old, next))
      become(old, next);
    else if (!(old instanceof Text && old.isEqualNode(next))) old.replaceWith(next);
  }
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/**
 * As `draw`. If the button that has the focus goes, a neighbour gets it, so that a
 * keyboard or a screen reader does not start again from the top of the page.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function drawKeepingFocus(parent, ...children) {
  const buttons = [...parent.querySelectorAll("button")].filter((one) => !one.closest("header"));
  const focused = buttons.indexOf(/** @type {HTMLButtonElement} */ (document.activeElement));
  draw(parent, ...children);
  if (focused < 0 || buttons[focused]?.isConnected) return;
  const byNearness = [...buttons.slice(0, focused).reverse(), ...buttons.slice(focused)];
  byNearness.find(({ isConnected }) => isConnected)?.focus({ preventScroll: true });
}

/** @param {Element} old @param {Element} next */
function alike(old, next) {
  const sameKey = old.getAttribute("data-key") === next.getAttribute("data-key");
  return old.tagName === next.tagName && sameKey;
}

/** @param {any} old @param {any} next */
function become(old, next) {
  const { value, checked } = next; // before a menu's options are taken from it
  for (const name of old.getAttributeNames()) {
    // Whether a <details> is open is up to the user.
    if (!next.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  listen(old, handlersOf.get(next) ?? {});
  draw(old, ...next.childNodes);
  // Once a field has been touched, it no longer follows its attributes.
  if (old.matches("input[value], select") && old.value !== value) old.value = value;
  if (old.matches("input")) old.checked = checked;
}

/** @param {any} element @param {Record<string, unknown>} handlers */
function listen(element, handlers) {
  for (const name in handlersOf.get(element)) element[name] = null;
  Object.assign(element, handlers);
  handlersOf.set(element, handlers);
}

/** @param {Child[]} children @returns {Node[]} */
function nodes(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return nodes(child);
    if (child === false || child == null) return [];
    return child instanceof Node ? child : new Text(String(child));
  });
}
