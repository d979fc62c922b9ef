/** @param {(value: number) => string} n formats a number */
export const english = (n) => ({
  noGames: "Games that you start on this phone are kept here.",
  noResults: "Finish a game to get on the board.",
  more: "Show more",
  record: (/** @type {number} */ wins, /** @type {number} */ games) =>
    `Won ${n(wins)} of ${n(games)}`,
  clubKey: "Club key",
  clubKeyHelp: "This key opens all your games. Keep it safe, or enter it on another phone.",
  otherKey: "Use another key",
  keyNeeded: "This server needs a key",
  keyLabel: "The sign-up key, or a club's key",
  share: "Share",
  toWatch: "To watch",
  toScore: "To score",
  watchHelp: "Follow the game live, on a phone or a television.",
  scoreHelp: "Whoever has this link can score this game and its rematches.",
  openHelp: "This game is open: either link lets its holder score.",
  localHelp:
    "This address only works on this computer. Open the page by its network address to share.",
  qrCode: "QR code of the link",
  link: "Link",
  copy: "Copy",
  copied: "Copied",
  revoke: "Stop this link",
  /** @type {Record<string, (facts: any) => string>} */
  refusals: {
    unauthorized: () => "The key is not valid.",
    forbidden: () => "This phone may not do that.",
  },
});
