/** @param {(value: number) => string} _n formats a number */
export const english = (_n) => ({
  offline: "Offline. Trying again…",
  unsent: "Sending… This move is saved on the phone.",
  /** @type {Record<string, (facts: any) => string>} */
  refusals: {
    unsent: () => "The last move has not been sent yet.",
    stale_version: () => "Another phone was first, so this was not entered. Check the score.",
  },
});
