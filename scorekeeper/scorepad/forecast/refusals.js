// The two ways in which a forecast gives no game: the server would say no, or only it can tell.

import { Refusal } from "../api/http.js";

/** With the server's code and facts. @param {string} code @param {object} [facts] */
export const refusal = (code, facts) => new Refusal({ code, ...facts });

/** A field that the server would not accept. @param {string} pointer @param {string} [code] */
export const invalid = (pointer, code) =>
  refusal("invalid_request", { errors: [{ pointer, code }] });

/** Thrown where the result depends on something that is not at hand, such as the game's past. */
export class Unknown extends Error {}
