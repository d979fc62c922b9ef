// The buttons of the pad, and what a tap on one does when it cannot count.

import { h } from "../../../ui/dom.js";
import { explain } from "../../../words/words.js";

/**
 * @import { Move } from "../../../api/types.js"
 * @import { Session } from "../../../sync/session.js"
 * @import { Child } from "../../../ui/dom.js"
 * @import { Sign } from "./sign.js"
 * @import { Tray } from "./tray.js"
 *
 * @typedef {{ session: Session, tray: Tray, sign: Sign }} Controls what a button acts on
 * @typedef {{ why: string, stops: boolean }} Off why a button is off, and whether a tap stops the pad
 * @typedef {(() => unknown) | Off} Action
 */

/** A scorer who taps this button believes something that is not so. @param {string} why @returns {Off} */
export const refused = (why) => ({ why, stops: true });

/** A tap too many on this button leads to nothing worse. @param {string} why @returns {Off} */
export const idle = (why) => ({ why, stops: false });

/**
 * A button that is off is not disabled, so that it keeps the keyboard's focus and can say why.
 * @param {Controls} controls
 * @param {Action} action
 * @param {Record<string, unknown>} attributes
 * @param {Child[]} content
 */
export function padButton(controls, action, attributes, ...content) {
  const off = typeof action !== "function";
  const onclick = () => press(controls, action);
  const own = { "data-pad": true, "aria-disabled": off && "true", onclick };
  return h("button", { ...own, ...attributes }, content);
}

/** Every tap and key of the pad comes through here. @param {Controls} controls @param {Action} action */
export function press({ sign }, action) {
  if (sign.stopped) sign.insist();
  else if (typeof action === "function") action();
  else if (action.stops) sign.stop(action.why);
  else sign.mention(action.why);
}

/** @param {Controls} controls @param {Move} move */
export const entering =
  ({ session, sign }, move) =>
  () =>
    session.enter(move).catch((error) => sign.stop(explain(error)));
