/** @type {typeof import("../en/offline.js").english} */
export const bokmal = (n) => ({
  connection: {
    offline: "Frakoblet.",
    sending: "Sender …",
    notLive: "Det du ser, kan være utdatert.",
    game: "Et nytt spill venter på telefonen.",
    moves: (count) => `${n(count)} trekk venter på telefonen.`,
    unsafe: (count) =>
      `Får ikke lagret ${count ? `${n(count)} trekk` : "spillet"}. Hold siden åpen!`,
    decide: (count) =>
      `${count ? `${n(count)} trekk` : "Et spill"} mangler på serveren. Trykk og velg.`,
    week: "Åpne siden der serveren kan nås innen en uke, ellers kan Safari slette det som venter.",
  },
  notSent: {
    title: "Mangler på serveren",
    causes: {
      played_elsewhere: "Spillet ble endret på serveren før trekkene dine kom fram.",
      restored: "Serveren har gått tilbake til en eldre utgave av spillet.",
      not_found: "Spillet ligger ikke lenger på serveren.",
      stopped: "Telefonens lenke eller nøkkel kan ikke lenger føre poeng i spillet.",
      unauthorized: "Serveren krever en nøkkel som telefonen ikke har.",
      forbidden: "Telefonens nøkkel kan ikke starte dette spillet.",
      rematch_started: "En annen telefon har startet spillet med andre plasser eller regler.",
      game_not_finished: "På serveren er ikke spillet før denne omkampen ferdig.",
      no_rematch: "Serveren har ikke startet denne omkampen.",
      earlier_gone: "Spillet før denne omkampen ligger ikke lenger på serveren.",
    },
    refused: (cause) => `Serveren avviste dette. ${cause}`,
    atStake: (count) => `Telefonen har ${n(count)} trekk som serveren mangler.`,
    here: "Hos meg",
    there: "Serveren",
    added: "Med mine lagt til",
    round: "Runde",
    over: "Slutt",
    up: "Tur",
    gathered: "På spill",
    add: (count, all) => {
      if (count < all) return `Legg til ${n(count)} av mine ${n(all)} trekk`;
      return count === 1 ? "Legg til trekket mitt" : `Legg til mine ${n(count)} trekk`;
    },
    putBack: "Legg det tilbake som omkamp",
    apart: "Behold mitt som et eget spill",
    bothCount: "Begge vil telle på topplista. Du kan holde ett utenfor under Bord.",
    uncounted: "Serverens spill er ferdig, så ditt holdes utenfor topplista.",
    otherClub: "Det havner i telefonens egen klubb, og teller bare der.",
    noLog:
      "Kopien er for gammel til å bli et eget spill: den har poengene, men ikke loggen. Blokka kan fortsatt leses og skrives ut.",
    drop: (count) =>
      ["Forkast spillet", "Forkast trekket mitt"][count] ?? `Forkast mine ${n(count)} trekk`,
    leavesOut: "Da blir dette ikke med:",
    goneForGood: "Det som bare ligger på telefonen, er da borte for godt.",
    items: {
      someone: "En spiller",
      unfinished: "en påbegynt tur",
      score: (points) => (points ? n(points) : "ingen poeng"),
      turn: (name, round, score) => `${name}, runde ${n(round)}: ${score}`,
      joins: (name) => `${name} blir med`,
      leaves: (name) => `${name} fjernes`,
      seat: (name, active) => `${name} ${active ? "er med igjen" : "står over"}`,
      renamed: (old, name) => `${old} får navnet ${name}`,
      kinds: {
        correct: "Rettet:",
        insert_turn: "Satt inn:",
        remove_turn: "Fjernet:",
        adjust: "Justert:",
        undo: "Angret:",
        redo: "Gjort om:",
        change_game: "En endring av spillet",
        finish: "Spillet avsluttes",
        rematch: "Omkampen startes",
        rematch_deleted: "Omkampen trekkes tilbake",
      },
    },
  },
  refusals: {
    needs_server: (facts) =>
      facts.for_rules
        ? "Telefonen har ikke brukt disse reglene før, så de trenger serveren."
        : "Dette trenger serveren, og den svarer ikke.",
    unanswered: () =>
      "Serveren svarte ikke, så dette kan ha gått gjennom. Prøv igjen hvis det ikke vises.",
    needs_browser: () => "På denne adressen kan ikke appen lagre filer. Åpne siden i Safari.",
    unavailable: () => "Serveren er opptatt. Prøv igjen om litt.",
    rematch_played: () => "En annen telefon har spilt i omkampen.",
    undecided: () =>
      "Velg først hva som skal skje med trekkene som serveren mangler: trykk på linjen øverst.",
    stale_version: () => "Spillet er endret, så dette ble ikke ført. Sjekk stillingen.",
  },
});
