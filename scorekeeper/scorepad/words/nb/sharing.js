/** @type {typeof import("../en/sharing.js").english} */
export const bokmal = () => ({
  share: "Del",
  sharing: {
    shareKinds: { watch: "Se på", score: "Føre poeng" },
    shareHelp: {
      watch: "Følg spillet og omkampene direkte, på telefon eller TV.",
      score: "Alle med denne lenken kan føre poeng i spillet og omkampene.",
      open: "Spillet er åpent: begge lenkene gir adgang til å føre poeng.",
    },
    stopLinks: (links) => (links > 1 ? `Steng alle ${links} poenglenkene` : "Steng poenglenken"),
    stopLinksHelp:
      "Gjester som kom med lenke, kan ikke lenger føre poeng i spillet eller omkampene, uansett hvilken telefon som laget lenken. De kan fortsatt se på. Klubbens egne telefoner fører poeng som før.",
    linksStopped: "Stengt. Ingen lenke kan føre poeng i spillet nå.",
    linkStopped: "Poenglenken din virker ikke lenger. Du kan fortsatt se på.",
    keyStopped: "Telefonens klubbnøkkel virker ikke lenger. Du kan fortsatt se på.",

    leaveOut: "Hold utenfor topplista",
    count: "Ta med på topplista",
    leftOutHelp: "Dette spillet holdes utenfor topplista.",
    curl: "Før poeng med curl",
    curlHelp: "Bytt ut terningene, og kjør det i en terminal.",
    curlKeyHelp: "Kommandoene inneholder en nøkkel, så del dem med omhu.",
    curlRoll: "Før et kast",
    curlKeep: "Behold og stå",
    gameId: "Spillets id",
    allRoutes: "Hele API-et",
  },
});
