// The buttons of the pad.

import { h } from "../../../ui/dom.js";

/**
 * @import { Move } from "../../../api/types.js"
 * @import { Session } from "../../../sync/session.js"
 * @import { Child } from "../../../ui/dom.js"
 */

/**
 * One that is off keeps the keyboard's focus, which a disabled one would not, and a tap on it
 * shows why it is off.
 * @param {Session} session
 * @param {(() => unknown) | string} act what a tap does, or why it does nothing
 * @param {Record<string, unknown>} attributes
 * @param {Child[]} content
 */
export function padButton(session, act, attributes, ...content) {
  const off = typeof act === "string";
  const onclick = off ? () => session.update({ fault: act }) : act;
  const own = { "data-pad": true, "aria-disabled": off && "true", onclick };
  return h("button", { ...own, ...attributes }, content);
}

/** @param {Session} session @param {Move} move */
export const moving = (session, move) => () => session.attempt(session.enter(move));
