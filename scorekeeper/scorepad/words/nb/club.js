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
    about: (since, games) => `${n(games)} spill siden ${since}`,
    roles: {
      owner: "Denne telefonen har eierens nøkkel. Ta vare på en kopi av lenken.",
      member: "Denne telefonen er invitert. Eieren styrer nøklene og lenkene.",
    },
    showKey: "Vis klubbnøkkelen",
    none: "En klubb samler familiens spill og toppliste, på alle telefonene. Det første spillet ditt oppretter en.",
    news: {
      made: "Spillene dine ligger i en egen klubb. Slipp inn en annen telefon under Spill › Klubb og nøkler.",
      joined: "Telefonen er nå med i klubben.",
      restored: "Nettleseren hadde glemt klubben din. Den er funnet igjen.",
    },
    dismiss: "Skjul meldingen",
    join: "Bli med i klubb",
    joinAnother: "Bli med i en annen klubb",
    joinLabel:
      "Lim inn klubbens lenke eller nøkkel, fra Spill › Klubb og nøkler på en telefon som har den",
    switch: "Bytt klubb",
    switchHelp: (held, offered) =>
      `Telefonen forlater klubben sin (${held}) og går over til en annen (${offered}). Du trenger denne nøkkelen for å komme tilbake, så kopier den først:`,
    keyStoppedHelp:
      "Telefonens klubbnøkkel virker ikke lenger. Eieren kan ha stengt den, eller klubben finnes ikke på denne serveren.",
    anew: "Start en ny klubb",
    anewHelp:
      "Den nye klubben er tom, og telefonen glemmer den gamle nøkkelen. Ingen spill slettes.",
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
  refusals: {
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
