// A new game: who is playing, with the rules one tap away.

import { isRefusal, now } from "../../api/http.js";
import { recall, remember } from "../../api/storage.js";
import { startGame } from "../../sync/start.js";
import { h } from "../../ui/dom.js";
import { textField } from "../../ui/fields.js";
import { frame } from "../../ui/frame.js";
import { iconButton } from "../../ui/pictures.js";
import { explain, words } from "../../words/words.js";
import { askForClub } from "../club/joining.js";
import { MOST_PLAYERS, rulesForm, seating } from "../rules/form.js";
import { sameName, sameRules, syncSets } from "../rules/own.js";
import { clubHistory } from "./home.js";

/** @typedef {{ players: string[], rules: import("../rules/own.js").Chosen, at?: string }} Table */

const MOST_OFFERED = 12;
const FIRST_TABLE = { players: ["", ""], rules: { preset: "standard" } };

/** @param {Element} root @param {AbortSignal} leaving */
export function startScreen(root, leaving) {
  /** What has been filled in since the last game began. @type {Partial<Table>} */
  let draft = recall("draft") ?? {};
  let starting = false;
  let fault = "";
  const club = clubHistory(clubChanged, leaving);
  /** @returns {Table} */
  const last = () => club.lastTable() ?? recall("setup") ?? FIRST_TABLE;
  const names = () => draft.players ?? last().players;
  const rules = rulesForm(draft.rules ?? last().rules, rulesChanged);

  function rulesChanged() {
    if (!rules.isTouched() || sameRules(rules.read(), draft.rules ?? {})) show();
    else fillIn({ rules: rules.read() });
  }

  function clubChanged() {
    if (draft.at && draft.at < (last().at ?? "")) draft = {}; // the club has played since
    if (!draft.rules) rules.startFrom(last().rules);
    show();
  }

  /** @param {typeof draft} more */
  function fillIn(more) {
    [draft, fault] = [{ ...draft, ...more, at: now() }, ""];
    remember("draft", draft);
    show();
  }

  async function start() {
    const players = names().filter((name) => name.trim());
    [starting, fault] = [true, ""];
    rules.saveName();
    show();
    try {
      const id = await startGame({ players, rules: seating(rules.read(), players.length) });
      remember("setup", { players, rules: rules.read() });
      remember("draft", null);
      syncSets(); // the game may have made the club that they were waiting for
      if (!leaving.aborted) location.hash = `#/game/${id}`;
      return;
    } catch (error) {
      if (isRefusal(error, "unauthorized")) askForClub(start);
      else fault = explain(error);
    }
    starting = false;
    show();
  }

  /** @param {string} name @param {number} seat */
  function nameRow(name, seat) {
    const label = words.player(seat + 1);
    const rename = (/** @type {string} */ typed) =>
      fillIn({ players: names().map((other, at) => (at === seat ? typed : other)) });
    const onclick = () => fillIn({ players: names().filter((_, at) => at !== seat) });
    const hints = { placeholder: label, autocapitalize: "words", enterkeyhint: "next" };
    return h(
      "div.row",
      {},
      textField(name, rename, { "aria-label": label, ...hints }),
      names().length > 2 && iconButton("close", words.remove(seat + 1), { onclick }),
    );
  }

  function addSeat() {
    fillIn({ players: [...names(), ""] });
    /** @type {HTMLElement} */ (root.querySelector(".seats > :last-child input")).focus();
  }

  /** Takes the first empty seat, or a new one. @param {string} name */
  function seat(name) {
    const players = [...names()];
    const empty = players.findIndex((other) => !other.trim());
    players[empty < 0 ? players.length : empty] = name;
    fillIn({ players });
  }

  function show() {
    const full = names().length >= MOST_PLAYERS;
    const known = club
      .known()
      .filter((name) => !names().some((seated) => sameName(seated, name)))
      .slice(0, MOST_OFFERED)
      .map((name) =>
        h(
          "button",
          { "aria-label": words.seatKnown(name), onclick: () => seat(name) },
          "+",
          h("bdi", {}, name),
        ),
      );
    frame(
      root,
      "#/",
      h("div.stack", {}, club.notices()),
      h(
        "section.stack",
        {},
        h("h2", {}, words.whoPlays),
        h("div.stack.seats", {}, names().map(nameRow)),
        h("button", { disabled: full, onclick: addSeat }, words.addPlayer),
        full
          ? h("p.muted", {}, words.full(MOST_PLAYERS))
          : known.length > 0 && h("div.known", {}, known),
      ),
      h("details", {}, h("summary", {}, words.rulesAre(rules.name())), rules.draw()),
      h(
        "div.sticky",
        {},
        h("p.fault", { role: "alert" }, fault),
        h("button.main", { disabled: starting, onclick: start }, words.start),
      ),
      club.playedBefore(rules.sync), // last, so that it moves nothing when it appears
    );
  }

  show();
}
