/** @type {typeof import("../en/club.js").english} */
export const bokmal = (n) => ({
  club: {
    tryAgain: "Prøv igjen",
    qrCode: "QR-kode for lenken",
    link: "Lenke",
    copy: "Kopier",
    copied: "Kopiert",
    localHelp:
      "Adressen virker bare på denne maskinen. Åpne siden med nettverksadressen for å dele.",

    title: "Klubb og nøkler",
    key: "Klubbnøkkel",
    about: (name, since, count) => `${name}: ${n(count)} spill siden ${since}`,
    rename: "Gi klubben nytt navn",
    nameLabel: "Klubbens navn",
    roles: {
      owner: "Denne telefonen har eierens nøkkel. Ta vare på en kopi av lenken.",
      member: "Denne telefonen er invitert. Eieren styrer nøklene og lenkene.",
    },
    showKey: "Vis klubbnøkkelen",
    none: "En klubb samler familiens spill og toppliste, på alle telefonene. Det første spillet ditt oppretter en.",
    news: {
      made: "Spillene dine ligger i en egen klubb. Slipp inn en annen telefon under Spill › Klubb og nøkler.",
      joined: "Telefonen er nå med i klubben.",
      merged: "Telefonen er nå med i klubben. Spillene ble med.",
      restored: "Nettleseren hadde glemt klubben din. Den er funnet igjen.",
    },
    dismiss: "Skjul meldingen",
    join: "Bli med i klubb",
    playedBefore: "Spilt her før? Bli med i klubben din",
    leaving: "Forlate klubben",
    joinAnother: "Bli med i en annen klubb",
    joinLabel:
      "Lim inn klubbens lenke eller nøkkel, fra Spill › Klubb og nøkler på en telefon som har den",
    merge: (count) => (count ? `Ta med ${n(count)} spill` : "Ta med reglene"),
    mergeHelp: (held, offered) =>
      `Telefonen eier en klubb (${held}). Spillene, de sammenslåtte navnene og de navngitte reglene kan bli med til den andre (${offered}). Da blir de to én klubb for godt. Har begge regler med samme navn, beholdes den andre klubbens. Telefoner du har invitert, trenger en ny invitasjon.`,
    mergeAsMember: "Eieren av den andre klubben vil eie spillene. Telefonen kan fortsatt føre dem.",
    leaveBehind: "Bli med uten dem",
    switch: "Bytt klubb",
    switchHelp: (held, offered) =>
      `Telefonen forlater klubben sin (${held}) og går over til en annen (${offered}). Du trenger denne nøkkelen for å komme tilbake, så kopier den først:`,
    keyStoppedHelp:
      "Telefonens klubbnøkkel virker ikke lenger. Eieren kan ha stengt den, slått klubben sammen med en annen eller slettet den.",
    anew: "Start en ny klubb",
    anewHelp:
      "Den nye klubben har ingen spill, og telefonen glemmer denne nøkkelen. Ingen spill slettes.",
    signUpHelp: (held) =>
      `Det er serverens registreringsnøkkel. Telefonen forlater klubben sin (${held}) og får en ny og tom. Du trenger denne nøkkelen for å komme tilbake, så kopier den først:`,
    keyNeeded: "Serveren krever en nøkkel",
    signUpLabel: "Registreringsnøkkelen eller en klubbnøkkel",

    givenOut: "Nøkler og lenker",
    noKeys: "Ingen er delt ut.",
    invite: "Inviter en telefon",
    inviteLabel: "Hvem sin telefon er det?",
    show: "Vis",
    stop: "Steng",
    stopped: (label) => `Stengt: ${label}.`,
    kinds: {
      owner: {
        name: "Klubbnøkkel",
        help: "Skann den med din andre telefon. Den gir full kontroll og kan ikke stenges herfra. Bruk Inviter en telefon for andre.",
      },
      member: {
        name: "Invitasjon",
        help: "Alle som åpner lenken, blir med i klubben og kan starte, føre og se spillene.",
        may: "Starter spill og fører poeng.",
        stopHelp:
          "Telefoner med denne nøkkelen kan ikke lenger starte, føre eller bla i klubbens spill.",
      },
      guest: {
        name: "Poenglenke",
        help: "Alle med denne lenken kan føre poeng i spillet og omkampene.",
        may: "Fører poeng i ett spill og omkampene.",
        stopHelp: "De som har lenken, kan ikke lenger føre poeng med den, men kan fortsatt se på.",
      },
      watcher: {
        name: "Lenke til topplista",
        help: "Alle med denne lenken kan se topplista og klubbens spill, men ikke endre noe.",
        may: "Ser topplista.",
        stopHelp: "Lenken vil ikke lenger vise topplista eller klubbens spill.",
      },
    },

    noGames: "Spill du starter eller åpner på denne telefonen, samles her.",
    more: "Vis flere",
    open: "Åpne et spill",
    openLabel: "Lim inn spillets id eller adresse",
    leftOut: "Teller ikke",
  },
  archive: {
    title: "Arkiv",
    help: "Én fil med alle spillene, de sammenslåtte navnene og de navngitte reglene. Ta vare på den, eller hent den inn i en klubb på en annen server.",
    download: "Last ned arkivet",
    packing: (count) => `Pakker ${n(count)} spill …`,
    saved: (file) => `Arkivet er klart: ${file}`,
    add: "Hent inn et arkiv",
    addHelp: (file, count) =>
      `Spillene i ${file} vil telle sammen med klubbens ${n(count)} spill. De som klubben alt har, hoppes over.`,
    adding: (added, total) => `Legger til spill: ${n(added)} av ${n(total)}`,
    added: (added, skipped) =>
      `La til ${n(added)} spill.${skipped ? ` Klubben hadde ${n(skipped)} spill fra før.` : ""}`,
    erase: "Slett klubben",
    eraseHelp: (name, count) =>
      `«${name}» og ${n(count)} spill slettes for godt, sammen med navn, regler og lenker, og alt denne telefonen ikke har fått sendt.`,
    erasing: "Sletter klubben …",
    erased: "Klubben er slettet.",
    downloadFirst: "Last ned arkivet først",
  },
  refusals: {
    invalid_archive: ({ cause }) =>
      cause === "newer_release"
        ? "Arkivet er fra en nyere utgave. Oppgrader serveren først. Ingenting ble lagt til."
        : cause === "too_large"
          ? "Arkivet er for stort for denne serveren. Ingenting ble lagt til."
          : "Filen er skadet eller er ikke et klubbarkiv. Ingenting ble lagt til.",
    archive_cut_short: () =>
      "Forbindelsen ble brutt. Prøv igjen for å legge til resten. Ingen spill legges til to ganger.",
    unauthorized: () => "Nøkkelen er ikke gyldig.",
    forbidden: () => "Denne telefonen har ikke lov til det.",
    unknown_key: () => "Ingen klubb her har den nøkkelen. Den kan være feilskrevet eller stengt.",
    does_not_score: () =>
      "Den kan ikke føre poeng i spillet. Den kan være feilskrevet eller stengt.",
    one_game_key: () => "Den lenken gjelder ett spill. Lim den inn under Spill › Åpne et spill.",
    too_many_renames: () => "Klubben har ikke plass til flere sammenslåtte navn. Angre ett først.",
    unknown_game: () => "Serveren har ikke noe spill med den id-en.",
    link_stopped: () => "Lenken virker ikke lenger. Be klubbens eier om en ny.",
    one_table: ({ from, to }) =>
      `${from} og ${to} har sittet ved samme bord, så de er to personer.`,
  },
});
