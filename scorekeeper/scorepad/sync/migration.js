// Converting what earlier releases stored on the phone, once. No other file knows those formats,
// and tests/fixtures/phone-*.json has an example of each.

import { ask, isRefusal, isTemporary, pause } from "../api/http.js";
import { namesAfter, recall, remember } from "../api/storage.js";
import { turnsFinished } from "../forecast/referee.js";
import { addTaps, find, save } from "./copies.js";
import { fetchCopy } from "./games.js";
import { exported } from "./log.js";
import { after, rewound } from "./shown.js";

/** The format of `game.NAME` and `moves.NAME`. Formats 1 to 3 stored no number. */
const FORMAT = 4;
const BETWEEN_TRIES = 2000;

/** Must run before anything reads a copy. */
export function migrate() {
  if ((recall("format") ?? 0) < FORMAT) {
    convertCopies();
    convertTables();
    // Options without their groups are fetched again.
    if (!recall("options")?.target?.["x-group"]) remember("options", null);
    remember("format", FORMAT);
  }
  for (const id of namesAfter("unsent.")) convertRequest(id);
}

/** Keeps had no `parts` at first. The tables are fetched again when the server is there. */
function convertTables() {
  const withParts = (/** @type {any} */ table) => ({
    ...table,
    keeps: table.keeps.map((/** @type {any} */ keep) => ({ parts: [], ...keep })),
  });
  remember("tables", recall("tables")?.map(withParts) ?? null);
}

/** Formats 2 and 3 counted the moves that no longer waited, and stored earlier versions for undo. */
function convertCopies() {
  const old = namesAfter("game.").map((name) => ({ ...recall(`game.${name}`), name }));
  // One that has `waiting` was converted by a page that was closed halfway.
  const converted = old.filter((copy) => copy.game && !copy.waiting).map(convertCopy);
  for (const { name, start } of converted) {
    // A rematch now waits among the moves of the game before it.
    const before = converted.find((copy) => copy.name === start?.after);
    if (!before || before.game.rematch) continue;
    const version = before.game.version + before.waiting.length + 1;
    before.waiting.push({ type: "rematch", game: name, at: start.body.at, version });
  }
  for (const copy of converted) save(copy);
}

/** @param {any} old */
function convertCopy({ name, settled, known, earlier, parted, start, access, used, ...old }) {
  /** @type {any[]} */
  const taps = recall(`moves.${name}`) ?? [];
  const unsettled = taps.slice(settled);
  // A second tab could store a game that held moves which it had not counted.
  const before = known === settled && unsettled[0]?.version - 1;
  const game = earlier.find((/** @type {any} */ { version }) => version === before) ?? old.game;
  const events = old.log?.events.slice(0, game.version).map(asLogged);
  const players = game.players.map((/** @type {any} */ { id, name }) => ({ id, name }));
  const create = { version: 1, type: "create", at: game.created_at, players };
  const firstLog = game.version === 1 ? exported(game, [create]) : null;
  const last = taps.at(-1);
  return {
    ...{ name, access, used, game },
    log: events?.length === game.version ? { ...old.log, events } : firstLog,
    sheet: {
      turns: old.sheet.turns.slice(0, turnsFinished(game)),
      adjustments: old.sheet.adjustments,
    },
    waiting: unsettled.map((move, place) =>
      asLogged({ ...move, version: game.version + 1 + place }),
    ),
    entered: Boolean(old.entered || taps.length),
    lastTap: last && `${last.version} ${last.at}`,
    start: start?.body.events ? { keptFrom: "" } : start,
    conflict: parted && { ...parted, theirs: parted.theirs && withoutEarlier(parted.theirs) },
  };
}

/** @param {any} snapshot */
const withoutEarlier = ({ earlier, ...snapshot }) => snapshot;

/** The server leaves out a `bank` that is false. @param {any} move */
const asLogged = ({ bank, ...move }) => (bank ? { ...move, bank } : move);

/** The type of move that each of the first release's requests made. @type {Record<string, string>} */
const TYPES = {
  "POST rolls": "roll",
  "POST keeps": "keep",
  "POST banks": "bank",
  "POST farkles": "declare_farkle",
  "POST turns": "declare_turn",
  "POST piggybacks": "piggyback",
  "POST undo": "undo",
  "POST redo": "redo",
  "POST players": "join",
  "POST adjustments": "adjust",
  "POST finish": "finish",
  "PUT turns": "correct",
  "PATCH players": "change_player",
  "PATCH ": "change_game",
  "DELETE players": "remove_player",
};

/**
 * Format 1 stored one unsent request per game, and no copy. It becomes a waiting move on the
 * version that it was made for, as soon as the server can supply that.
 * @param {string} id a game's, or "new"
 */
async function convertRequest(id) {
  for (let call = recall(`unsent.${id}`); call; call = recall(`unsent.${id}`)) {
    const move = moveOf(call);
    try {
      if (move) await queue(id, move, call.body.expected_version);
      else await ask(call); // it starts or deletes a game, and holds no play
    } catch (error) {
      if (isTemporary(error)) {
        await pause(BETWEEN_TRIES);
        continue;
      }
      if (move && !isRefusal(error, "not_found")) return;
    }
    remember(`unsent.${id}`, null);
  }
}

/** @param {any} call */
function moveOf({ method, path, body: { expected_version, without_roll, ...fields } }) {
  const [, , route = "", number] = path.split("/");
  const type = without_roll ? "declare_keep" : TYPES[`${method} ${route}`];
  const named = number && { [route === "turns" ? "turn" : "player"]: Number(number) };
  return type && { ...fields, ...named, type, at: new Date().toISOString() };
}

/** @param {string} id @param {any} move @param {number} version the one that it follows */
async function queue(id, move, version) {
  await fetchCopy(id);
  const copy = find(id);
  if (!copy || !recall(`unsent.${id}`)) return; // another tab was quicker
  const then = rewound(copy, version);
  const entry = then && after(then, [move])?.game.entry;
  addTaps(copy.name, [entry || { ...move, version: version + 1 }]);
}
