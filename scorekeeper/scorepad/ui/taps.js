// A tap does only what the user saw. Every tap on the page passes through here first.
//
// For a moment after a tap, and after the control under it changes, that place takes no new tap.
// A control with `data-repeats` is excepted for as long as it, and that value, stay the same.

const CONTROLS = "a, button, input, select, summary";
const OFF = ":disabled, [aria-disabled]";
const DOUBLE_TAP = 700; // ms
const TO_TAKE_IN = 1500; // ms to see what another phone did
const WOBBLE = 24; // px that a thumb strays

/** @typedef {{ clientX: number, clientY: number }} Point */

/**
 * The latest tap: where and when it fell, and what every control meant then.
 * @type {{ point: Point, control: Element, box: DOMRect, seen: Map<Element, string>,
 *   under: string, since: number } | null}
 */
let latest = null;
let heldUntil = 0;
let onHeld = () => {};

/**
 * Turns away taps on the game for a moment, since it changed without the user's doing.
 * @param {() => void} turnedAway says why
 */
export function holdTaps(turnedAway) {
  heldUntil = performance.now() + TO_TAKE_IN;
  onHeld = turnedAway;
}

export function guardTaps() {
  addEventListener("click", judge, { capture: true });
  const changes = { subtree: true, childList: true, attributes: true, characterData: true };
  new MutationObserver(watchUnderFinger).observe(document.body, changes);
  passOverlappingTaps();
}

/** @param {MouseEvent} event */
function judge(event) {
  const control = controlOf(event.target);
  if (!control) return;
  const held = event.timeStamp < heldUntil && control.closest(".game main, .game footer");
  const byKeyboard = event.detail === 0;
  if (held || (!byKeyboard && isSecondTap(event, control))) {
    event.preventDefault();
    event.stopImmediatePropagation();
    if (held) onHeld();
  } else if (!byKeyboard) {
    const shown = [...(control.closest("dialog") ?? document).querySelectorAll(CONTROLS)];
    latest = {
      point: event,
      control,
      box: control.getBoundingClientRect(),
      seen: new Map(shown.map((other) => [other, meaningOf(other)])),
      under: meaningOf(control),
      since: event.timeStamp,
    };
  }
}

/** @param {MouseEvent} event @param {Element} control */
function isSecondTap(event, control) {
  if (!latest || event.timeStamp - latest.since > DOUBLE_TAP) return false;
  if (distance(event, latest.point) > WOBBLE && !inside(event, latest.box)) return false;
  if (latest.seen.get(control) !== meaningOf(control)) return true;
  if (control !== latest.control) return inside(event, latest.box); // it has moved in
  return !control.matches("[data-repeats], input:not([type=checkbox]), select");
}

// A slow reply can close a dialog just as an impatient thumb comes down again.
function watchUnderFinger() {
  if (!latest) return;
  const { clientX, clientY } = latest.point;
  const under = meaningOf(controlOf(document.elementFromPoint(clientX, clientY)));
  if (under !== latest.under) Object.assign(latest, { under, since: performance.now() });
}

// Browsers take two fingers that are down at once for a gesture, and click for neither.
function passOverlappingTaps() {
  /** @type {Map<number, Touch>} */
  const began = new Map();
  let moved = false;
  addEventListener("touchstart", ({ touches, changedTouches }) => {
    if (touches.length === changedTouches.length) {
      began.clear();
      moved = false;
    }
    for (const touch of changedTouches) began.set(touch.identifier, touch);
  });
  addEventListener("touchmove", ({ changedTouches }) => {
    for (const touch of changedTouches) {
      moved ||= distance(touch, began.get(touch.identifier) ?? touch) > WOBBLE;
    }
  });
  addEventListener("touchend", (event) => {
    if (began.size < 2 || moved) return;
    if (event.cancelable) event.preventDefault();
    for (const { target, clientX, clientY } of event.changedTouches) {
      const tap = { bubbles: true, cancelable: true, detail: 1, clientX, clientY };
      // Only dice and digits: a resting palm must not end a turn.
      const control = controlOf(target)?.closest("[data-repeats], .face");
      control?.dispatchEvent(new MouseEvent("click", tap));
    }
  });
}

/** @param {EventTarget | null} target */
const controlOf = (target) => (target instanceof Element ? target.closest(CONTROLS) : null);

/** @param {Element | null} control */
function meaningOf(control) {
  if (!control) return "";
  const label = control.getAttribute("aria-label") ?? control.textContent;
  return `${label} ${control.getAttribute("data-repeats")} ${control.matches(OFF)}`;
}

/** @param {Point} one @param {Point} other */
const distance = (one, other) =>
  Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

/** @param {Point} point @param {DOMRect} box */
const inside = ({ clientX: x, clientY: y }, box) =>
  x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
