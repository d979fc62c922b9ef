// Starting a game or a rematch: at once on the phone, and on the server as soon as it answers.

import { now, Refusal, randomKey, reachable } from "../api/http.js";
import { newGame } from "../forecast/forecast.js";
import { change, changes, create, forget, read } from "./copies.js";
import { send } from "./outbox.js";
import { shown } from "./position.js";
import { scoringTable } from "./rules.js";

/**
 * @import { Copy } from "./copies.js"
 * @import { Game, Rules } from "../api/types.js"
 */

const LONGEST_NAME = 40;
/** How long a start waits for the server, whose refusal is best shown in the form. */
const WAIT_FOR_SERVER = 2500;

/**
 * @param {{ players: string[], rules?: Partial<Rules>, name?: string | null, counted?: boolean }} setup
 * @returns {Promise<string>} the game's id
 */
export async function startGame(setup) {
  const { rules } = await scoringTable(setup.rules ?? {});
  const names = setup.players.map((name) => name.trim().normalize());
  const name = setup.name?.trim().normalize() || null;
  checkNames(names, rules);
  if (name) checkName(name, "/name");
  const seats = names.map((name, seat) => ({ id: seat + 1, name }));
  const about = { name, counted: setup.counted ?? true, open: false };
  const access = { score: true, manage: true, key: null };
  return start(about, seats, rules, { access, start: { body: setup } });
}

/**
 * @param {Copy} copy of a finished game
 * @param {{ first?: number, rules?: Partial<Rules> }} body
 * @returns {Promise<string>} the rematch's id
 */
export async function startRematch(copy, body) {
  const { game } = shown(copy);
  const { rules } = await scoringTable(
    body.rules?.preset ? body.rules : { ...game.rules, ...body.rules },
  );
  const first = body.first ? game.players.findIndex(({ id }) => id === body.first) : 1;
  const seats = [...game.players.slice(first), ...game.players.slice(0, first)].filter(
    ({ active }) => active,
  );
  checkNames(
    seats.map(({ name }) => name),
    rules,
  );
  const about = { name: game.name, counted: true, open: game.open };
  return start(about, seats, rules, { access: copy.access, start: { body, after: copy.name } });
}

/**
 * @param {Pick<Game, "name" | "counted" | "open">} about
 * @param {{ id: number, name: string }[]} seats
 * @param {Rules} rules
 * @param {Required<Pick<Copy, "access" | "start">>} how
 */
async function start(about, seats, rules, { access, start: { body, after } }) {
  const [name, at] = [`new-${randomKey()}`, now()];
  const game = newGame({ ...about, id: name, created_at: at, updated_at: at }, seats, rules);
  create(name, game, { access, start: { body: { ...body, at }, after } });
  send(name);
  await answered(name);
  const copy = read(name);
  if (copy?.conflict) {
    forget(name);
    throw new Refusal(copy.conflict.problem);
  }
  if (after && copy?.start) change(after, { next: name });
  return copy?.game.id ?? name;
}

/** @param {string} name */
function answered(name) {
  return new Promise((resolve) => {
    const over = new AbortController();
    const end = () => resolve(over.abort());
    setTimeout(end, reachable() ? WAIT_FOR_SERVER : 0);
    const check = () => (!read(name)?.start || read(name)?.conflict) && end();
    changes.addEventListener("change", check, { signal: over.signal });
  });
}

/** @param {string} pointer @param {string} code */
const invalid = (pointer, code) =>
  new Refusal({ code: "invalid_request", errors: [{ pointer, code }] });

/** Refuses now what the server would refuse after the game is played. @param {string[]} names @param {Rules} rules */
function checkNames(names, rules) {
  if (names.length < 2) throw invalid("/players", "wrong_length");
  if (names.length > rules.max_players) throw invalid("/players", "too_many_players");
  for (const [seat, name] of names.entries()) checkName(name, `/players/${seat}`);
  const spellings = new Set(names.map((name) => name.toLowerCase().toUpperCase()));
  if (spellings.size < names.length) throw invalid("/players", "name_taken");
}

/** @param {string} name @param {string} pointer */
function checkName(name, pointer) {
  const control = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/u.test(name);
  const visible = /[^\p{Cf}\p{Zs}]/u.test(name);
  if (control || !visible || [...name].length > LONGEST_NAME)
    throw invalid(pointer, "invalid_name");
}
