/** @type {typeof import("../en/offline.js").english} */
export const bokmal = (_n) => ({
  offline: "Frakoblet. Prøver igjen …",
  unsent: "Sender … Trekket er lagret på telefonen.",
  refusals: {
    unsent: () => "Forrige trekk er ikke sendt ennå.",
    stale_version: () => "En annen telefon var først, så dette ble ikke ført. Sjekk stillingen.",
  },
});
