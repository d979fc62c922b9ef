// What a scorer does to a game: entering moves, and deleting it.

import { accessTo } from "../api/club.js";
import { act, ignoreRefusal, isRefusal, needsServer, now, reachable } from "../api/http.js";
import { addTaps, change, forget } from "./copies.js";
import { allSent, check, receive, send } from "./outbox.js";
import { judge, shown } from "./shown.js";

/**
 * @import { Copy } from "./copies.js"
 * @import { Move } from "../api/types.js"
 */

/**
 * What the moves would lead to after those that wait. Gives null if only the server can tell, and
 * throws what the server would refuse.
 * @param {Copy} copy
 * @param {Move[]} moves
 */
export function tryOut(copy, moves) {
  const before = shown(copy);
  if (before.game.version !== copy.game.version + copy.waiting.length) return null;
  const at = now();
  return judge(
    before,
    moves.map((move) => ({ ...move, at })),
  );
}

/**
 * The way of every move: the forecast judges it, storage takes it, and the outbox sends it.
 *
 * The forecast cannot judge a move that reaches back into a log which is missing or very long.
 * Such a move is put to the server, while the pad goes on from the game as it is shown.
 * @param {Copy} copy
 * @param {Move[]} moves they go in together or not at all
 */
export async function enter(copy, moves) {
  const judged = tryOut(copy, moves);
  if (judged) {
    addTaps(copy.name, judged.entries);
    send(copy.name);
    return;
  }
  const expected_version = copy.game.version + copy.waiting.length;
  const game = await write(copy.name, "POST", "/moves", () => ({ moves, expected_version }));
  change(copy.name, { entered: true });
  await receive(copy.name, game);
}

/** @param {Copy} copy */
export async function deleteGame({ name }) {
  try {
    await write(name, "DELETE", "", ({ game }) => {
      // Noted first, so that the phone does not offer to keep the game if the reply is lost.
      change(name, { deletedAt: game.version });
      return { expected_version: game.version };
    });
  } catch (error) {
    if (!isRefusal(error, "unanswered", "not_found")) change(name, { deletedAt: undefined });
    if (!isRefusal(error, "not_found")) throw error;
  }
  forget(name);
}

/**
 * A request that follows all that waits, and whose answer the user waits for.
 * @param {string} name
 * @param {string} method
 * @param {string} route under the game
 * @param {(copy: Copy) => object} bodyFor
 */
async function write(name, method, route, bodyFor) {
  if (!reachable()) throw needsServer();
  const copy = await allSent(name);
  const { game, access } = copy;
  try {
    const path = `games/${game.id}${route}`;
    return await act({ method, path, body: bodyFor(copy), key: access?.key });
  } catch (error) {
    if (isRefusal(error, "stale_version")) await check(name).catch(ignoreRefusal);
    if (isRefusal(error, "unauthorized", "forbidden"))
      change(name, { access: await accessTo(game.id) });
    throw error;
  }
}
