/** @param {(value: number) => string} n formats a number */
export const english = (n) => {
  const moves = (/** @type {number} */ count) => (count === 1 ? "1 move" : `${n(count)} moves`);
  return {
    connection: {
      offline: "Offline.",
      sending: "Sending…",
      notLive: "What you see is not live.",
      game: "A new game waits on this phone.",
      moves: (/** @type {number} */ count) =>
        `${moves(count)} ${count === 1 ? "waits" : "wait"} on this phone.`,
      unsafe: (/** @type {number} */ count) =>
        `Cannot store ${count ? moves(count) : "the game"}. Keep this page open!`,
      decide: (/** @type {number} */ count) =>
        `${count ? moves(count) : "A game"} not sent. Tap to decide.`,
    },
    notSent: {
      title: "Not sent",
      /** @type {Record<string, string>} */
      causes: {
        played_elsewhere: "Another phone changed this game before your moves arrived.",
        restored: "The server has gone back to an older version of this game.",
        not_found: "This game is no longer on the server.",
      },
      refused: (/** @type {string} */ cause) => `The server refused this. ${cause}`,
      here: "This phone",
      there: "The server",
      added: "With mine added",
      round: "Round",
      over: "Over",
      up: "Turn",
      gathered: "At stake",
      add: (/** @type {number} */ count, /** @type {number} */ all) =>
        count === all
          ? `Add my ${count === 1 ? "move" : moves(count)}`
          : `Add ${n(count)} of my ${moves(all)}`,
      apart: "Keep mine as a game of its own",
      drop: (/** @type {number} */ count) =>
        count ? `Drop my ${count === 1 ? "move" : moves(count)}` : "Drop this game",
      dropHelp: "What has not been sent is then gone for good.",
      leftover: "A move from before the page was updated could not be entered.",
      open: "Open the game",
    },
    /** @type {Record<string, (facts: any) => string>} */
    refusals: {
      needs_server: (facts) =>
        facts.for_rules
          ? "This phone has not used these rules before, so they need the server."
          : "This needs the server, which cannot be reached.",
      sheet_incomplete: () => "This phone never got all the turns of the game.",
      unavailable: () => "The server is busy. Try again in a moment.",
      unsent: () => "The last change had not gone through, so this did not count.",
      undecided: () => "First decide on the moves that were not sent: tap the line at the top.",
      stale_version: () => "Another phone was first, so this was not entered. Check the score.",
    },
  };
};
