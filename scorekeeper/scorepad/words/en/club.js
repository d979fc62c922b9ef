/** @param {(value: number) => string} n formats a number */
export const english = (n) => ({
  club: {
    tryAgain: "Try again",
    qrCode: "QR code of the link",
    link: "Link",
    copy: "Copy",
    copied: "Copied",
    localHelp:
      "This address only works on this computer. Open the page by its network address to share.",

    title: "Club and keys",
    key: "Club key",
    about: (/** @type {string} */ since, /** @type {number} */ games) =>
      `${n(games)} ${games === 1 ? "game" : "games"} since ${since}`,
    roles: {
      owner: "This phone has the owner's key. Keep a copy of its link somewhere safe.",
      member: "This phone has been invited. The owner manages the keys and links.",
    },
    showKey: "Show the club key",
    none: "A club keeps a family's games and leaderboard together, on all its phones. Your first game makes one.",
    /** @type {Record<string, string>} */
    news: {
      made: "Your games are kept in a club of their own. To let another phone in, go to Games › Club and keys.",
      joined: "This phone has joined the club.",
      restored: "The browser had forgotten your club. It has been found again.",
    },
    dismiss: "Hide the notice",
    join: "Join a club",
    joinAnother: "Join another club",
    joinLabel: "Paste the club's link or key, from Games › Club and keys on a phone that has it",
    switch: "Change club",
    switchHelp: (/** @type {string} */ held, /** @type {string} */ offered) =>
      `This phone leaves its club (${held}) for another (${offered}). To come back you need this key, so copy it first:`,
    keyStoppedHelp:
      "This phone's club key no longer works. The owner may have stopped it, or this server may not have the club.",
    anew: "Start a new club",
    anewHelp: "The new club is empty, and this phone forgets the old key. No game is deleted.",
    keyNeeded: "This server needs a key",
    signUpLabel: "The sign-up key, or a club's key",

    givenOut: "Keys and links",
    noKeys: "None has been given out.",
    invite: "Invite a phone",
    inviteLabel: "Whose phone is it?",
    show: "Show",
    stop: "Stop",
    stopped: (/** @type {string} */ label) => `Stopped: ${label}.`,
    kinds: {
      owner: {
        name: "Club key",
        help: "Scan it with your other phone. It gives full control, and cannot be stopped from here: for other people, use Invite a phone.",
      },
      member: {
        name: "Invitation",
        help: "Whoever opens this link joins the club, and can start, score and see its games.",
        may: "Starts and scores games.",
        stopHelp: "Phones with this key can no longer start, score or list the club's games.",
      },
      guest: {
        name: "Scoring link",
        help: "Whoever has this link can score this game and its rematches.",
        may: "Scores one game and its rematches.",
        stopHelp: "Whoever has this link can no longer score with it, but can still watch.",
      },
      watcher: {
        name: "Leaderboard link",
        help: "Whoever has this link can see the leaderboard and the club's games, and change nothing.",
        may: "Sees the leaderboard.",
        stopHelp: "This link will no longer show the leaderboard or list the club's games.",
      },
    },

    noGames: "Games that you start or open on this phone are kept here.",
    more: "Show more",
    open: "Open a game",
    openLabel: "Paste the game's id or address",
    leftOut: "Not counted",
  },
  /** @type {Record<string, (facts: any) => string>} */
  refusals: {
    unauthorized: () => "The key is not valid.",
    forbidden: () => "This phone may not do that.",
    unknown_key: () => "No club here has that key. It may be mistyped, or have been stopped.",
    does_not_score: () =>
      "That does not score this game. It may be mistyped, or have been stopped.",
    one_game_key: () => "That link is for one game. Paste it under Games › Open a game.",
    too_many_renames: () => "The club holds no more merged names. Take one back first.",
    unknown_game: () => "This server has no game with that id.",
    link_stopped: () => "This link no longer works. Ask the club's owner for a new one.",
    one_table: ({ from, to }) => `${from} and ${to} have sat at one table, so they are two people.`,
  },
});
