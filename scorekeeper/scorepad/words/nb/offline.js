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
      `${count ? `${n(count)} trekk` : "Et spill"} er ikke sendt. Trykk for å velge.`,
  },
  notSent: {
    title: "Ikke sendt",
    causes: {
      played_elsewhere: "En annen telefon endret spillet før trekkene dine kom fram.",
      restored: "Serveren har gått tilbake til en eldre utgave av spillet.",
      not_found: "Spillet ligger ikke lenger på serveren.",
    },
    refused: (cause) => `Serveren avviste dette. ${cause}`,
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
    apart: "Behold mitt som et eget spill",
    drop: (count) =>
      ["Forkast spillet", "Forkast trekket mitt"][count] ?? `Forkast mine ${n(count)} trekk`,
    dropHelp: "Det som ikke er sendt, er da borte for godt.",
    leftover: "Et trekk fra før siden ble oppdatert, kunne ikke føres.",
    open: "Åpne spillet",
  },
  refusals: {
    needs_server: (facts) =>
      facts.for_rules
        ? "Telefonen har ikke brukt disse reglene før, så de trenger serveren."
        : "Dette trenger serveren, og den svarer ikke.",
    sheet_incomplete: () => "Telefonen fikk aldri alle turene i spillet.",
    unavailable: () => "Serveren er opptatt. Prøv igjen om litt.",
    unsent: () => "Den forrige endringen var ikke gått gjennom, så dette ble ikke ført.",
    undecided: () =>
      "Velg først hva som skal skje med trekkene som ikke er sendt: trykk på linjen øverst.",
    stale_version: () => "En annen telefon var først, så dette ble ikke ført. Sjekk stillingen.",
  },
});
