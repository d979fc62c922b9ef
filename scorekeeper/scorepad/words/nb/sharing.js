/** @type {typeof import("../en/sharing.js").english} */
export const bokmal = () => ({
  share: "Del",
  sharing: {
    shareKinds: { watch: "Se på", score: "Føre poeng" },
    shareHelp: {
      watch: "Følg spillet og omkampene direkte, på telefon eller TV.",
      score: "Alle med denne lenken kan føre poeng i spillet og omkampene.",
      result: "Lenken viser dette spillet, med resultatet og blokka.",
      open: "Spillet er åpent: begge lenkene gir adgang til å føre poeng.",
    },
    onlyOwnerLinks:
      "Bare klubbens eier kan lage en poenglenke, og denne telefonen er invitert. Klubbens andre telefoner kan allerede føre poeng.",
    stopLinks: (links) => (links > 1 ? `Steng alle ${links} poenglenkene` : "Steng poenglenken"),
    stopLinksHelp:
      "Gjester som kom med lenke, kan ikke lenger føre poeng i spillet eller omkampene, uansett hvilken telefon som laget lenken. De kan fortsatt se på. Klubbens egne telefoner fører poeng som før.",
    linksStopped: "Stengt. Ingen lenke kan føre poeng i spillet nå.",
    linkStopped: "Poenglenken din virker ikke lenger. Du kan fortsatt se på.",
    keyStopped: "Telefonens klubbnøkkel virker ikke lenger. Du kan fortsatt se på.",
    watchOnly: "Telefonen kan bare se på. Be spillets eier om en poenglenke for å føre poeng.",
    enterKey: "Oppgi nøkkel",
    keyLabel: "Lim inn en poenglenke, eller klubbens lenke eller nøkkel",
    neverOpened: "Telefonen har ikke åpnet dette spillet før. Det vises når serveren er tilbake.",

    leaveOut: "Hold utenfor topplista",
    count: "Ta med på topplista",
    leftOutHelp: "Dette spillet holdes utenfor topplista.",
    practice: "Dette spillet holdes utenfor topplista, men en omkamp teller.",
    curl: "Før poeng med curl",
    curlHelp:
      "Kjør den i en terminal. I stedet for terningene kan du skrive keep 11, bank, farkle, 350 eller undo.",
    curlKeyHelp: "Kommandoen inneholder en nøkkel, så del den med omhu.",
    curlOwnKey: "Sett KEY til klubbens nøkkel, eller nøkkelen i en poenglenke.",
    curlMakeKey: "Lag en nøkkel for spillet",
    command: "Kommando",
    gameId: "Spillets id",
    allRoutes: "Hele API-et",
  },
});
