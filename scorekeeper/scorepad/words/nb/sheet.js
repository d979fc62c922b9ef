const turnsOf = (/** @type {number} */ count) => (count === 1 ? "1 tur" : `${count} turer`);

/** @type {typeof import("../en/sheet.js").english} */
export const bokmal = (n) => ({
  noTurns: "Ingen turer er spilt ennå.",
  mending: {
    correct: "Trykk på en tur for å rette den.",
    adjust: "Uten serveren kan du trykke på en tur og justere spillerens sum.",
    wait: "En retting trenger serveren. Angre kan ta tilbake de siste turene.",
  },
  adjustInstead: (points) =>
    `En retting trenger serveren. Turen blir stående på ${n(points)}, så før forskjellen.`,
  outcomes: { farkle: "Bom", overshot: "Over", forfeited: "–", won: "Vant" },
  correctTitle: (name, round) => `${name}, runde ${round}`,
  correctHint: (now) => `Nå: ${now}. Tast riktig poengsum; 0 er bom.`,
  conflictTitle: "Resten passer ikke lenger",
  conflict: (name, round, points) =>
    `Med ${n(points)} her kunne ikke turen til ${name} i runde ${round} gått som den gikk.`,
  conflictCauses: {
    game_finished: "Spillet ville alt ha vært slutt.",
    not_your_turn: "Det ville ha vært en annens tur.",
    below_minimum: "Poengene ville ha vært under minstekravet.",
    no_offer: "Det ville ikke ha vært poeng å ta over.",
    target_reached: "Målet ville ha vært nådd, og bordet stengt.",
    would_end_game: "En justering eller regelendring ville ha avsluttet spillet.",
    other: "Reglene ville ikke ha tillatt det.",
  },
  dropHelp: (turns) =>
    `Du kan rette denne turen og stryke alt derfra${turns ? ` (${turnsOf(turns)})` : ""}. Angre henter alt tilbake.`,
  drop: (turns) => (turns ? `Rett og stryk ${turnsOf(turns)}` : "Rett og stryk resten"),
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
