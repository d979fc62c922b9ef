/** @param {(value: number) => string} n @param {number} count */
const games = (n, count) => `${n(count)} ${count === 1 ? "game" : "games"}`;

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
    about: (/** @type {string} */ name, /** @type {string} */ since, /** @type {number} */ count) =>
      `${name}: ${games(n, count)} since ${since}`,
    rename: "Rename the club",
    nameLabel: "The club's name",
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
      merged: "This phone has joined the club. Its games have come along.",
      restored: "The browser had forgotten your club. It has been found again.",
    },
    dismiss: "Hide the notice",
    join: "Join a club",
    playedBefore: "Played here before? Join your club",
    leaving: "Leaving the club",
    joinAnother: "Join another club",
    joinLabel: "Paste the club's link or key, from Games › Club and keys on a phone that has it",
    merge: (/** @type {number} */ count) =>
      count ? `Bring ${games(n, count)} along` : "Bring the rules along",
    mergeHelp: (/** @type {string} */ held, /** @type {string} */ offered) =>
      `This phone owns a club (${held}). Its games, merged names and named rules can move with it to the other (${offered}). The two are then one for good. Where both have rules of one name, the other club's are kept. Phones that you have invited need a new invitation.`,
    mergeAsMember: "The other club's owner will own the games. This phone can go on scoring them.",
    leaveBehind: "Join without them",
    switch: "Change club",
    switchHelp: (/** @type {string} */ held, /** @type {string} */ offered) =>
      `This phone leaves its club (${held}) for another (${offered}). To come back you need this key, so copy it first:`,
    keyStoppedHelp:
      "This phone's club key no longer works. The owner may have stopped it, merged the club into another or erased it.",
    anew: "Start a new club",
    anewHelp: "The new club has no games, and this phone forgets this key. No game is deleted.",
    signUpHelp: (/** @type {string} */ held) =>
      `That is the server's sign-up key. This phone leaves its club (${held}) for a new, empty one. To come back you need this key, so copy it first:`,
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
  archive: {
    title: "Archive",
    help: "One file with every game, the merged names and the named rules. Keep it as a copy, or bring it into a club on another server.",
    download: "Download the archive",
    packing: (/** @type {number} */ count) => `Packing ${games(n, count)}…`,
    saved: (/** @type {string} */ file) => `The archive is ready: ${file}`,
    add: "Bring in an archive",
    addHelp: (/** @type {string} */ file, /** @type {number} */ count) =>
      `The games in ${file} will count together with this club's ${games(n, count)}. Those that it has already are skipped.`,
    adding: (/** @type {number} */ added, /** @type {number} */ total) =>
      `Adding games: ${n(added)} of ${n(total)}`,
    added: (/** @type {number} */ added, /** @type {number} */ skipped) =>
      `Added ${games(n, added)}.${skipped ? ` The club had ${games(n, skipped)} already.` : ""}`,
    erase: "Erase the club",
    eraseHelp: (/** @type {string} */ name, /** @type {number} */ count) =>
      `“${name}” and its ${games(n, count)} are deleted for good, with its names, rules and links, and any play that this phone has not sent.`,
    erasing: "Erasing the club…",
    erased: "The club has been erased.",
    downloadFirst: "Download the archive first",
  },
  /** @type {Record<string, (facts: any) => string>} */
  refusals: {
    invalid_archive: ({ cause }) =>
      cause === "newer_release"
        ? "The archive is from a newer release. Upgrade this server first. Nothing was added."
        : cause === "too_large"
          ? "The archive is too large for this server. Nothing was added."
          : "The file is damaged, or is not a club's archive. Nothing was added.",
    archive_cut_short: () =>
      "The connection was lost. Try again to add the rest. No game is added twice.",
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
