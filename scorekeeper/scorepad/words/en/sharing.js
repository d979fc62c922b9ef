export const english = () => ({
  share: "Share",
  sharing: {
    shareKinds: { watch: "To watch", score: "To score" },
    shareHelp: {
      watch: "Follow the game and its rematches live, on a phone or a television.",
      score: "Whoever has this link can score this game and its rematches.",
      result: "The link shows this game, with its result and its sheet.",
      open: "This game is open: either link lets its holder score.",
    },
    onlyOwnerLinks:
      "Only the club's owner can make a scoring link, and this phone has been invited. The club's other phones can score already.",
    stopLinks: (/** @type {number} */ links) =>
      links > 1 ? `Stop all ${links} scoring links` : "Stop the scoring link",
    stopLinksHelp:
      "Guests who came by a link can no longer score this game or its rematches, whichever phone made the link. They can still watch. The club's own phones score as before.",
    linksStopped: "Stopped. No link can score this game now.",
    linkStopped: "Your scoring link no longer works. You can go on watching.",
    keyStopped: "This phone's club key no longer works. You can go on watching.",
    watchOnly: "This phone can only watch. To score, ask the game's owner for a scoring link.",
    enterKey: "Enter a key",
    keyLabel: "Paste a scoring link, or the club's link or key",
    neverOpened:
      "This phone has not opened this game before. It will show when the server is back.",

    leaveOut: "Leave out of the leaderboard",
    count: "Count on the leaderboard",
    leftOutHelp: "This game is left out of the leaderboard.",
    practice: "This game is left out of the leaderboard, but a rematch counts.",
    curl: "Score with curl",
    curlHelp:
      "Run it in a terminal. In place of the dice you can write keep 11, bank, farkle, 350 or undo.",
    curlKeyHelp: "The command holds a key, so pass it on with care.",
    curlOwnKey: "Set KEY to the club's key, or to that of a scoring link.",
    curlMakeKey: "Make a key for this game",
    command: "Command",
    gameId: "The game's id",
    allRoutes: "All routes",
  },
});
