// A double tap counts once. Every tap on the page passes through here first.
//
// For a moment after a tap, a second tap in the same place is turned away. A control with
// `data-repeats`, such as a die, can be tapped at any speed while that value stays the same. A tap
// that is turned away makes its control blink, and sends a `turnedaway` event from it.

const CONTROLS = "a, button, input, select, summary, [data-pad]";
/** Times are in milliseconds. This one is short, because a quick scorer does mean two farkles in a row. */
const DOUBLE_TAP_ON_PAD = 300;
const DOUBLE_TAP_ELSEWHERE = 700;
/** How long a scorer needs to notice what another phone did. */
const TIME_TO_NOTICE = 1500;
/** A longer touch is a hand that rests on the screen. */
const LONGEST_TAP = 500;

/** @typedef {{ clientX: number, clientY: number }} Point */

/** The latest tap that counted. @type {ReturnType<typeof tapOn> | null} */
let latest = null;
let heldUntil = 0;

/** Turns away taps on the game for a moment, since it changed without the user's doing. */
export function holdTaps() {
  heldUntil = performance.now() + TIME_TO_NOTICE;
}

export function guardTaps() {
  addEventListener("click", screenTap, { capture: true });
  const changes = { subtree: true, childList: true, attributes: true, characterData: true };
  new MutationObserver(watchUnderFinger).observe(document.body, changes);
  passOverlappingTaps();
}

/** @param {MouseEvent} event */
function screenTap(event) {
  const control = controlOf(event.target);
  if (!control) return;
  const held = performance.now() < heldUntil && control.matches(".game :is(main, footer) *");
  const byKeyboard = event.detail === 0;
  if (held || (!byKeyboard && isSecondTap(event, control))) {
    event.preventDefault();
    event.stopImmediatePropagation();
    control.animate({ opacity: [1, 0.3, 1] }, 200);
    control.dispatchEvent(new CustomEvent("turnedaway", { bubbles: true, detail: { held } }));
  } else if (!byKeyboard) latest = tapOn(control, event);
}

/** @param {HTMLElement} control @param {MouseEvent} event */
const tapOn = (control, event) => ({
  control,
  event,
  at: event.timeStamp,
  box: control.getBoundingClientRect(),
  onPad: control.matches("[data-pad]"),
  repeats: control.dataset.repeats,
  under: labelOf(control),
  changedAt: -Infinity,
});

/** @param {MouseEvent} event @param {HTMLElement} control */
function isSecondTap(event, control) {
  if (!latest || !inside(event, latest.box)) return false;
  const repeats = latest.repeats !== undefined && latest.repeats === control.dataset.repeats;
  const field = control.matches("input:not([type=checkbox]), select");
  if (control === latest.control && (repeats || field)) return false;
  // An event's time is never compared with performance.now(), since on iOS the two drift apart.
  const since = Math.min(event.timeStamp - latest.at, performance.now() - latest.changedAt);
  return since < (latest.onPad ? DOUBLE_TAP_ON_PAD : DOUBLE_TAP_ELSEWHERE);
}

// A slow reply can close a dialog just as an impatient thumb comes down again.
function watchUnderFinger() {
  if (!latest || latest.onPad) return;
  const { clientX, clientY } = latest.event;
  const under = labelOf(controlOf(document.elementFromPoint(clientX, clientY)));
  if (under !== latest.under) Object.assign(latest, { under, changedAt: performance.now() });
}

// Browsers take two fingers that are down at once for a gesture, and click for neither.
function passOverlappingTaps() {
  /** @type {Map<number, number>} */
  const began = new Map();
  addEventListener("touchstart", ({ touches, changedTouches, timeStamp }) => {
    if (touches.length === changedTouches.length) began.clear();
    for (const { identifier } of changedTouches) began.set(identifier, timeStamp);
  });
  addEventListener("touchend", (event) => {
    for (const touch of began.size > 1 ? event.changedTouches : []) {
      const { target, identifier, clientX, clientY } = touch;
      const control = controlOf(target)?.closest("[data-pad]");
      const brief = event.timeStamp - (began.get(identifier) ?? 0) < LONGEST_TAP;
      if (!control || !brief || !inside(touch, control.getBoundingClientRect())) continue;
      if (event.cancelable) event.preventDefault();
      const tap = { bubbles: true, cancelable: true, detail: 1, clientX, clientY };
      control.dispatchEvent(new MouseEvent("click", tap));
    }
  });
}

/** @param {EventTarget | null} target @returns {HTMLElement | null} */
const controlOf = (target) => (target instanceof Element ? target.closest(CONTROLS) : null);

/** @param {Element | null} control */
const labelOf = (control) => control?.getAttribute("aria-label") ?? control?.textContent;

/** @param {Point} point @param {DOMRect} box */
const inside = ({ clientX: x, clientY: y }, box) =>
  x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
