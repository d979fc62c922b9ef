// The Table tab: the players, the rules, and ending or deleting the game.

import { isRefusal } from "../../../api/http.js";
import { scoringTable } from "../../../sync/rules.js";
import { askText, confirm, openDialog } from "../../../ui/dialogs.js";
import { h } from "../../../ui/dom.js";
import { colourOf, nameTag } from "../../../ui/names.js";
import { icon, iconButton } from "../../../ui/pictures.js";
import { words } from "../../../words/words.js";
import { MOST_PLAYERS } from "../../rules/form.js";
import { scoringCard } from "../../rules/scoring-table.js";
import { totalsOnly } from "../play/news.js";
import { adjust } from "../sheet/adjust.js";
import { changeRules, changeSeats } from "./changes.js";
import { gameExtras } from "./extras.js";

/**
 * @typedef {import("../../../api/types.js").Game} Game
 * @typedef {import("../../../sync/session.js").Session} Session
 */

/** @param {string} label @param {() => unknown} onclick */
const button = (label, onclick, disabled = false) => h("button", { onclick, disabled }, label);

/**
 * @param {Session} session
 * @param {Game} game
 * @param {boolean} scoring
 * @param {() => void} showResult
 */
export function table(session, game, scoring, showResult) {
  const { offline } = session;
  const atOpening = { expected_version: game.version };
  const showRules = async () =>
    openDialog(words.scoring, scoringCard(await scoringTable(game.rules)));
  const rename = () => {
    const write = session.writerAt(game);
    askText(words.nameGame, words.name, game.name ?? "", (name) => write("PATCH", { name }));
  };
  const finish = () =>
    confirm(words.finish, words.finishHelp, () =>
      session.write("POST /finish", atOpening).then(showResult),
    );
  const remove = () =>
    confirm(words.delete, words.deleteHelp, () => deleteGame(session, atOpening));
  return [
    scoring && offline && h("p.notice", { role: "status" }, words.tableOffline),
    h("h2", {}, words.players),
    h(
      "ul.stack",
      {},
      game.players.map((player) => playerRow(session, game, player, scoring)),
    ),
    scoring && game.turn && changes(session, game, game.turn),
    h("hr"),
    !totalsOnly(game) && button(words.scoring, () => session.attempt(showRules())),
    scoring && button(words.nameGame, rename, offline),
    gameExtras(session, game, scoring),
    scoring && h("hr"),
    scoring && game.allowed.includes("finish") && button(words.finish, finish, offline),
    scoring &&
      session.access?.manage &&
      h("button.danger", { onclick: remove, disabled: offline }, words.delete),
  ];
}

/** @param {Session} session @param {Game} game @param {import("../../../api/types.js").Turn} turn */
function changes(session, game, turn) {
  const closed = game.status === "final_round";
  const full = game.players.length >= MOST_PLAYERS;
  const begun = hasBegun(turn);
  const fixed = closed || session.offline;
  const why = [
    closed ? words.closedNow : begun && words.betweenTurns,
    full && words.full(MOST_PLAYERS),
  ];
  return h(
    "div.changes",
    {},
    button(words.addPlayer, () => join(session, game), fixed || full),
    button(words.seats, () => changeSeats(session, game), fixed || begun),
    button(words.adjust, () => adjust(session, game)),
    button(words.changeRules, () => changeRules(session, game), fixed || begun),
    why.map((text) => text && h("p.muted", {}, text)),
  );
}

/** @param {import("../../../api/types.js").Turn} turn */
const hasBegun = (turn) => turn.points > 0 || turn.roll !== null;

/** At a full table, the rules are first changed to seat one more. @param {Session} session @param {Game} game */
function join(session, game) {
  const write = session.writerAt(game);
  const seats = game.players.length;
  const isFull = () => seats >= (session.game ?? game).rules.max_players;
  askText(words.addPlayer, isFull() ? words.oneMoreSeat(seats) : words.name, "", async (name) => {
    if (isFull()) await write("PATCH", { rules: { max_players: seats + 1 } });
    await write("POST /players", { name });
  });
}

/**
 * @param {Session} session
 * @param {Game} game
 * @param {import("../../../api/types.js").Player} player
 * @param {boolean} scoring
 */
function playerRow(session, game, { id, name, active, began }, scoring) {
  const { turn } = game;
  const closed = game.status === "final_round";
  const route = `/players/${id}`;
  const atOpening = { expected_version: game.version };
  const rename = () => {
    const write = session.writerAt(game);
    askText(words.rename(name), words.name, name, (typed) =>
      write(`PATCH ${route}`, { name: typed }),
    );
  };
  const toggle = () => session.write(`PATCH ${route}`, { active: !active, ...atOpening });
  const cost = [
    turn?.player === id && hasBegun(turn) && words.sitOutForfeits(name, turn.points),
    closed && words.sitOutForGood,
  ].filter(Boolean);
  const onclick = () =>
    active && cost.length
      ? confirm(words.sitOut, cost.join(" "), toggle)
      : session.attempt(toggle());
  const remove = () =>
    confirm(words.removeNamed(name), words.removeHelp, () =>
      session.write(`DELETE ${route}`, atOpening),
    );
  const label = active ? words.sitOut : words.comeBack;
  const removable =
    !began && !closed && game.players.length > 2 && !(turn?.player === id && hasBegun(turn));
  return h(
    "li.row",
    { class: !active && "out" },
    h(
      "button.person.dot",
      {
        class: colourOf(id),
        "aria-label": words.rename(name),
        disabled: !scoring || session.offline,
        onclick: rename,
      },
      nameTag(game, id),
      scoring && icon("pencil"),
    ),
    scoring &&
      turn && [
        removable &&
          iconButton("close", words.removeNamed(name), {
            onclick: remove,
            disabled: session.offline,
          }),
        h(
          "button.seat",
          {
            "aria-label": `${label}: ${name}`,
            disabled: session.offline || (closed && !active),
            onclick,
          },
          label,
        ),
      ],
  );
}

/** @param {Session} session @param {object} atOpening */
async function deleteGame(session, atOpening) {
  try {
    await session.write("DELETE", atOpening);
  } catch (error) {
    if (!isRefusal(error, "not_found")) throw error; // a retry finds it gone
  }
  location.hash = "#/games";
}
