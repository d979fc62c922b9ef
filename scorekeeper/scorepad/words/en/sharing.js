export const english = () => ({
  share: "Share",
  sharing: {
    shareKinds: { watch: "To watch", score: "To score" },
    shareHelp: {
      watch: "Follow the game and its rematches live, on a phone or a television.",
      score: "Whoever has this link can score this game and its rematches.",
      open: "This game is open: either link lets its holder score.",
    },
    stopLinks: (/** @type {number} */ links) =>
      links > 1 ? `Stop all ${links} scoring links` : "Stop the scoring link",
    stopLinksHelp:
      "Guests who came by a link can no longer score this game or its rematches, whichever phone made the link. They can still watch. The club's own phones score as before.",
    linksStopped: "Stopped. No link can score this game now.",
    linkStopped: "Your scoring link no longer works. You can go on watching.",
    keyStopped: "This phone's club key no longer works. You can go on watching.",

    leaveOut: "Leave out of the leaderboard",
    count: "Count on the leaderboard",
    leftOutHelp: "This game is left out of the leaderboard.",
    curl: "Score with curl",
    curlHelp: "Change the dice, and run it in a terminal.",
    curlKeyHelp: "The commands hold a key, so pass them on with care.",
    curlRoll: "Enter a roll",
    curlKeep: "Keep and bank",
    gameId: "The game's id",
    allRoutes: "All routes",
  },
});
