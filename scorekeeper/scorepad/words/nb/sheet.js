const turnsOf = (/** @type {number} */ count) => (count === 1 ? "1 tur" : `${count} turer`);

/** @type {typeof import("../en/sheet.js").english} */
export const bokmal = (n) => ({
  noTurns: "Ingen turer er spilt ennå.",
  tapToMend: "Trykk på en tur for å rette den, fjerne den eller sette en glemt tur foran den.",
  outcomes: { farkle: "Bom", overshot: "Over", forfeited: "–", won: "Vant" },
  turnTitle: (name, round) => `${name}, runde ${round}`,
  correctHint: (now) => `Nå: ${now}. Tast riktig poengsum; 0 er bom.`,
  insertTurn: "Sett inn en tur foran denne",
  removeTurn: "Fjern denne turen",
  forgottenTurn: "En glemt tur",
  insertHint: (name, round) => `Hva fikk ${name} i runde ${round}? 0 er bom.`,
  inserts: (name, round, points) =>
    `${name} får ${points ? n(points) : "bom"} i runde ${round}, og turene derfra flyttes én plass fram.`,
  removes: (name, round) =>
    `Turen til ${name} i runde ${round} tas ut, og senere turer flyttes én plass tilbake.`,
  was: (score) => `var ${score}`,
  isUpThen: (name) => `Så er det ${name} sin tur.`,
  serverWorksItOut: "Serveren regner ut summene. Angre tar alt tilbake.",
  reopens: "Med denne endringen er ikke spillet slutt ennå.",
  mayReopen: "Med denne endringen er spillet kanskje ikke slutt ennå.",
  playOn: "Spill videre",
  endThere: "Avslutt der",
  conflict: (name, round) =>
    `Med denne endringen kunne ikke turen til ${name} i runde ${round} gått som den gikk.`,
  conflictCauses: {
    game_finished: "Spillet ville alt ha vært slutt.",
    not_your_turn: "Det ville ha vært en annens tur.",
    below_minimum: "Poengene ville ha vært under minstekravet.",
    no_offer: "Det ville ikke ha vært poeng å ta over.",
    target_reached: "Målet ville ha vært nådd, og bordet stengt.",
    would_end_game: "En justering eller regelendring ville ha avsluttet spillet.",
    forfeit_moved: "En tur som ble gitt fra seg, ville ha gått til en annen.",
    has_played: "En spiller som ble fjernet, ville ha hatt en tur.",
    other: "Reglene ville ikke ha tillatt det.",
  },
  dropHelp: (turns) =>
    `Når du lagrer, strykes alt derfra${turns ? ` (${turnsOf(turns)})` : ""}. Angre henter alt tilbake.`,
  drop: (type, turns) =>
    `${type === "correct" ? "Rett" : "Lagre"} og stryk ${turns ? turnsOf(turns) : "resten"}`,
  totals: "Summer",
  takenOver: (points) => `tok ${n(points)}`,
  adjustment: "Justering",
  print: "Skriv ut",
  download: "Last ned som CSV",
  csvSeparator: "semicolon",
  race: "Poengkappløpet",
  figures: {
    average_turn: "Snitt per tur",
    best_turn: "Beste tur",
    farkle_rate: "Bom",
    hot_dice: "Varme terninger",
    points_lost: "Tapt på bom",
    luck: "Flaks per kast",
  },
});
