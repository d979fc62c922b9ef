/** @type {typeof import("../en/club.js").english} */
export const bokmal = (n) => ({
  noGames: "Spill du starter på denne telefonen, samles her.",
  noResults: "Fullfør et spill for å komme på lista.",
  more: "Vis flere",
  record: (wins, games) => `Vant ${n(wins)} av ${n(games)}`,
  clubKey: "Klubbnøkkel",
  clubKeyHelp:
    "Nøkkelen åpner alle spillene dine. Ta vare på den, eller bruk den på en annen telefon.",
  otherKey: "Bruk en annen nøkkel",
  keyNeeded: "Serveren krever en nøkkel",
  keyLabel: "Registreringsnøkkelen eller en klubbnøkkel",
  share: "Del",
  toWatch: "Se på",
  toScore: "Føre poeng",
  watchHelp: "Følg spillet direkte, på telefon eller TV.",
  scoreHelp: "Alle med denne lenken kan føre poeng i spillet og omkampene.",
  openHelp: "Spillet er åpent: begge lenkene gir adgang til å føre poeng.",
  localHelp: "Adressen virker bare på denne maskinen. Åpne siden med nettverksadressen for å dele.",
  qrCode: "QR-kode for lenken",
  link: "Lenke",
  copy: "Kopier",
  copied: "Kopiert",
  revoke: "Steng denne lenken",
  refusals: {
    unauthorized: () => "Nøkkelen er ikke gyldig.",
    forbidden: () => "Denne telefonen har ikke lov til det.",
  },
});
