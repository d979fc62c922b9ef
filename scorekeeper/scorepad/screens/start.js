// A new game: names, a preset, and house rules for those who want them.

import { clubKey, ensureClub, useKey } from "../client/club.js";
import { isRefusal, untilAnswered } from "../client/http.js";
import { recall, remember } from "../client/memory.js";
import { post, resume } from "../client/outbox.js";
import { askText } from "../parts/dialogs.js";
import { h } from "../parts/dom.js";
import { iconButton } from "../parts/pictures.js";
import { explain, words } from "../words/words.js";
import { frame, gameCard } from "./frame.js";
import { rulesForm } from "./rules-form.js";

/** @param {Element} root @param {AbortSignal} leaving */
export function startScreen(root, leaving) {
  const last = recall("setup") ?? { players: ["", ""], rules: { preset: "standard" } };
  const names = nameFields(last.players);
  const rules = rulesForm(last.rules);
  const fault = h("p.fault", { role: "alert" });
  const button = h("button.main", { type: "submit" }, words.start);
  const unfinished = h("div.stack");

  /** @param {Promise<import("../client/types.js").Game>} making */
  async function enter(making) {
    button.disabled = true;
    fault.textContent = "";
    try {
      const game = await making;
      if (!leaving.aborted) location.hash = `#/game/${game.id}`;
    } catch (error) {
      if (!isRefusal(error, "unauthorized")) fault.textContent = explain(error);
      else askText(words.keyNeeded, words.keyLabel, "", (key) => useKey(key).then(start));
    }
    button.disabled = false;
  }

  function start() {
    const setup = { players: names.read(), rules: rules.read() };
    if (setup.players.length > 1) remember("setup", setup);
    enter(makeGame(setup));
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    start();
  }

  const form = h(
    "form.stack",
    { onsubmit, novalidate: true },
    names.element,
    rules.element,
    h("div.sticky", {}, fault, button),
  );
  frame(root, "#/", unfinished, form);
  const unsent = resume("new");
  if (unsent) enter(unsent);
  else offerToResume(unfinished);
}

/** @param {object} body */
async function makeGame(body) {
  const send = async () =>
    post("new", { method: "POST", path: "games", body, key: await ensureClub() });
  try {
    return await send();
  } catch (error) {
    if (!clubKey() || !isRefusal(error, "unauthorized")) throw error;
    remember("club", null); // revoked, or the server has a new database
    return send();
  }
}

/** @param {Element} place */
async function offerToResume(place) {
  const key = clubKey();
  const page = key && (await untilAnswered({ path: "games?limit=1", key }).catch(() => null));
  if (page?.items[0]?.turn) place.append(gameCard(page.items[0], words.resume));
}

/** @param {string[]} names */
function nameFields(names) {
  const list = h("div.stack");
  /** @returns {HTMLInputElement[]} */
  const inputs = () => [...list.querySelectorAll("input")];
  const typed = () => inputs().map((input) => input.value);

  /** @param {string[]} values */
  function show(values) {
    const rows = values.map((value, seat) => {
      const label = words.player(seat + 1);
      const onclick = () => show(typed().filter((_, other) => other !== seat));
      /** @param {KeyboardEvent} event */
      const onkeydown = (event) => {
        const next = inputs()[seat + 1];
        if (event.key !== "Enter" || !next) return;
        event.preventDefault();
        next.focus();
      };
      const hints = {
        autocomplete: "off",
        autocapitalize: "words",
        enterkeyhint: "next",
        dir: "auto",
      };
      return h(
        "div.row",
        {},
        h("input", { value, placeholder: label, "aria-label": label, onkeydown, ...hints }),
        values.length > 2 && iconButton("close", words.remove(seat + 1), { onclick }),
      );
    });
    list.replaceChildren(...rows);
  }

  function add() {
    show([...typed(), ""]);
    inputs().at(-1)?.focus();
  }

  show(names);
  return {
    element: h(
      "section.stack",
      {},
      h("h2", {}, words.players),
      list,
      h("button", { onclick: add }, words.addPlayer),
    ),
    read: () => typed().filter((name) => name.trim()),
  };
}
