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
        `${count ? moves(count) : "A game"} not on the server. Tap to decide.`,
      week: "Open the page with the server in reach within a week, or Safari may erase what waits.",
    },
    notSent: {
      title: "Not on the server",
      /** @type {Record<string, string>} */
      causes: {
        played_elsewhere: "This game changed on the server before your moves arrived.",
        restored: "The server has gone back to an older version of this game.",
        not_found: "This game is no longer on the server.",
        stopped: "This phone's link or key no longer scores this game.",
        unauthorized: "The server needs a key that this phone does not have.",
        forbidden: "This phone's key may not start this game.",
        rematch_started: "Another phone has started this game with other seats or rules.",
        game_not_finished: "On the server, the game before this rematch is not over.",
        no_rematch: "The server has not started this rematch.",
        earlier_gone: "The game before this rematch is no longer on the server.",
      },
      refused: (/** @type {string} */ cause) => `The server refused this. ${cause}`,
      atStake: (/** @type {number} */ count) =>
        `This phone has ${moves(count)} that the server lacks.`,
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
      putBack: "Put it back as the rematch",
      apart: "Keep mine as a game of its own",
      bothCount: "Both would count on the leaderboard. Either can be left out under Table.",
      uncounted: "The server's game is over, so yours would be left out of the leaderboard.",
      otherClub: "It would go to this phone's own club, and count only there.",
      noLog:
        "This copy is too old to be kept as a game: it has the scores, but not the log. Its sheet can still be read and printed.",
      drop: (/** @type {number} */ count) =>
        count ? `Drop my ${count === 1 ? "move" : moves(count)}` : "Drop this game",
      leavesOut: "This leaves out:",
      goneForGood: "What only this phone has is then gone for good.",
      items: {
        someone: "A player",
        unfinished: "a turn that has begun",
        score: (/** @type {number} */ points) => (points ? n(points) : "no score"),
        /** @param {string} name @param {number} round @param {string} score */
        turn: (name, round, score) => `${name}, round ${n(round)}: ${score}`,
        joins: (/** @type {string} */ name) => `${name} joins`,
        leaves: (/** @type {string} */ name) => `${name} is removed`,
        /** @param {string} name @param {boolean} active */
        seat: (name, active) => `${name} ${active ? "comes back" : "sits out"}`,
        /** @param {string} old @param {string} name */
        renamed: (old, name) => `${old} is renamed ${name}`,
        /** @type {Record<string, string>} */
        kinds: {
          correct: "Corrected:",
          insert_turn: "Inserted:",
          remove_turn: "Removed:",
          adjust: "Adjusted:",
          undo: "Undone:",
          redo: "Redone:",
          change_game: "A change to the game",
          finish: "The game is ended",
          rematch: "The rematch is started",
          rematch_deleted: "The rematch is taken back",
        },
      },
    },
    /** @type {Record<string, (facts: any) => string>} */
    refusals: {
      needs_server: (facts) =>
        facts.for_rules
          ? "This phone has not used these rules before, so they need the server."
          : "This needs the server, which cannot be reached.",
      unanswered: () =>
        "The server did not answer, so this may have gone through. If it does not show, try again.",
      needs_browser: () => "On this address the app cannot save files. Open the page in Safari.",
      unavailable: () => "The server is busy. Try again in a moment.",
      rematch_played: () => "Another phone has played in the rematch.",
      undecided: () => "First decide on the moves that the server lacks: tap the line at the top.",
      stale_version: () => "The game has changed, so this was not entered. Check the score.",
    },
  };
};
