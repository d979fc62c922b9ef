// The Table tab: the players, the rules, and ending or deleting the game.

import { hasBegun } from "../../../forecast/implied.js";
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
  const showRules = async () =>
    openDialog(words.scoring, scoringCard(await scoringTable(game.rules)));
  const rename = () => {
    const save = (/** @type {string} */ name) => session.enter({ type: "change_game", name });
    askText(words.nameGame, words.name, game.name ?? "", save);
  };
  const finish = () =>
    confirm(words.finish, words.finishHelp, () =>
      session.enter({ type: "finish" }, game.version).then(showResult),
    );
  const remove = () => confirm(words.delete, words.deleteHelp, () => deleteGame(session));
  return [
    h("h2", {}, words.players),
    h(
      "ul.stack",
      {},
      game.players.map((player) => playerRow(session, game, player, scoring)),
    ),
    scoring && game.turn && changes(session, game, game.turn),
    h("hr"),
    !totalsOnly(game) && button(words.scoring, () => session.attempt(showRules())),
    scoring && button(words.nameGame, rename),
    gameExtras(session, game, scoring),
    scoring && h("hr"),
    scoring && game.allowed.includes("finish") && button(words.finish, finish),
    scoring &&
      session.access?.manage &&
      h("button.danger", { onclick: remove, disabled: session.offline }, words.delete),
  ];
}

/** @param {Session} session @param {Game} game @param {import("../../../api/types.js").Turn} turn */
function changes(session, game, turn) {
  const closed = game.status === "final_round";
  const full = game.players.length >= MOST_PLAYERS;
  const begun = hasBegun(turn);
  const why = [
    closed ? words.closedNow : begun && words.betweenTurns,
    full && words.full(MOST_PLAYERS),
  ];
  return h(
    "div.changes",
    {},
    button(words.addPlayer, () => join(session, game), closed || full),
    button(words.seats, () => changeSeats(session, game), closed || begun),
    button(words.adjust, () => adjust(session, game)),
    button(words.changeRules, () => changeRules(session, game), closed || begun),
    why.map((text) => text && h("p.muted", {}, text)),
  );
}

/** At a full table, the rules are first changed to seat one more. @param {Session} session @param {Game} game */
function join(session, game) {
  const seats = game.players.length;
  const isFull = seats >= game.rules.max_players;
  const addSeat = isFull ? [{ type: "change_game", rules: { max_players: seats + 1 } }] : [];
  askText(words.addPlayer, isFull ? words.oneMoreSeat(seats) : words.name, "", (name) =>
    session.enter([...addSeat, { type: "join", name }]),
  );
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
  const change = { type: "change_player", player: id };
  const rename = () =>
    askText(words.rename(name), words.name, name, (typed) =>
      session.enter({ ...change, name: typed }),
    );
  const toggle = () => session.enter({ ...change, active: !active }, game.version);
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
      session.enter({ type: "remove_player", player: id }, game.version),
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
        disabled: !scoring,
        onclick: rename,
      },
      nameTag(game, id),
      scoring && icon("pencil"),
    ),
    scoring &&
      turn && [
        removable && iconButton("close", words.removeNamed(name), { onclick: remove }),
        h(
          "button.seat",
          {
            "aria-label": `${label}: ${name}`,
            disabled: closed && !active,
            onclick,
          },
          label,
        ),
      ],
  );
}

/** @param {Session} session */
async function deleteGame(session) {
  await session.deleteGame();
  location.hash = "#/games";
}
