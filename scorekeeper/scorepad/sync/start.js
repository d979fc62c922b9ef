// Starting a game or a rematch: at once on the phone, and on the server as soon as it answers.

import { now, pause, Refusal, randomKey, reachable } from "../api/http.js";
import { newGame } from "../forecast/forecast.js";
import { change, create, forget, read } from "./copies.js";
import { checkNames } from "./names.js";
import { send } from "./outbox.js";
import { shown } from "./position.js";
import { scoringTable } from "./rules.js";

/**
 * @import { Copy } from "./copies.js"
 * @import { Game, Rules } from "../api/types.js"
 */

/** The access to a game that the phone makes. Its key is known once it has been sent. */
export const OWN = { score: true, manage: true, key: null };

export const madeUpName = () => `new-${randomKey()}`;

/** How long a start waits for the server, whose refusal is best shown in the form. */
const WAIT_FOR_SERVER = 2500;

/**
 * @param {{ players: string[], rules?: Partial<Rules> }} setup
 * @returns {Promise<string>} the game's id
 */
export async function startGame(setup) {
  const { rules } = await scoringTable(setup.rules ?? {});
  const names = checkNames(setup.players, rules);
  const seats = names.map((name, seat) => ({ id: seat + 1, name }));
  const about = { name: null, counted: true, open: false };
  return start(about, seats, rules, { access: OWN, start: { body: setup } });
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
  const about = { name: game.counted ? game.name : null, counted: true, open: game.open };
  // Spelt out, so that the server refuses if another phone has begun a different one.
  const how = { body: { first: seats[0]?.id, rules }, after: copy.name };
  return start(about, seats, rules, { access: copy.access, start: how });
}

/**
 * @param {Pick<Game, "name" | "counted" | "open">} about
 * @param {{ id: number, name: string }[]} seats
 * @param {Rules} rules
 * @param {Required<Pick<Copy, "access" | "start">>} how
 */
async function start(about, seats, rules, { access, start: { body, after } }) {
  const [name, at] = [madeUpName(), now()];
  const game = newGame({ ...about, id: name, created_at: at, updated_at: at }, seats, rules);
  create(name, { game, access, start: { body: { ...body, at }, after } });
  await Promise.race([send(name), pause(reachable() ? WAIT_FOR_SERVER : 0)]);
  const copy = read(name);
  if (copy?.parted) {
    forget(name);
    throw new Refusal(copy.parted.problem);
  }
  if (after) change(after, { next: name });
  return copy?.game.id ?? name;
}
