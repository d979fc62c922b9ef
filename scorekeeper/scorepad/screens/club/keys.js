// The keys that an owner adds. The server keeps only their hashes, so a link can be shown again
// only on the phone that made it. Any of the owner's phones can stop it.

import { rightsOf } from "../../api/club.js";
import { allOf, ask, isRefusal, request } from "../../api/http.js";
import { recall, remember } from "../../api/storage.js";

/** @typedef {import("../../api/types.js").Schemas["Key"]} Key */

/**
 * @param {string} owner
 * @param {string} [game] only the scoring links that reach this game or its rematches
 * @returns {Promise<Key[]>}
 */
export const addedKeys = (owner, game) =>
  allOf(`club/keys?limit=200${game ? `&game=${game}` : ""}`, owner);

/** @param {Key} key @returns {string | null} */
export const secretOf = (key) => recall(`link.${key.id}`);

/** @param {string} owner @param {object} body @returns {Promise<string>} the secret */
export async function addKey(owner, body) {
  // One try: the server stores no secret to send again, so each would make another key.
  const { id, key } = await request({ method: "POST", path: "club/keys", body, key: owner });
  remember(`link.${id}`, key);
  return key;
}

/** @param {string} owner @param {Key[]} keys */
export async function stopKeys(owner, keys) {
  for (const { id } of keys) {
    try {
      await ask({ method: "DELETE", path: `club/keys/${id}`, key: owner });
    } catch (error) {
      if (!isRefusal(error, "not_found")) throw error; // stopped already
    }
    remember(`link.${id}`, null);
  }
}

/** A link that this phone has made, and that scores the game. @param {string} owner @param {string} id */
export async function madeKey(owner, id) {
  for (const secret of (await addedKeys(owner, id)).map(secretOf)) {
    if (secret && (await rightsOf(id, secret)).score) return secret; // not only a rematch
  }
  return null;
}

/** @param {string} owner @param {import("../../api/types.js").Game} game */
export async function scoringKey(owner, game) {
  const names = game.name ?? game.players.map(({ name }) => name).join(", ");
  const label = [...names].length > 40 ? `${[...names].slice(0, 39).join("")}…` : names;
  return (await madeKey(owner, game.id)) ?? addKey(owner, { game: game.id, label });
}

/** @param {string} owner */
export async function watchKey(owner) {
  const watching = (await addedKeys(owner)).filter(({ watch }) => watch);
  return watching.map(secretOf).find(Boolean) ?? addKey(owner, { watch: true });
}
