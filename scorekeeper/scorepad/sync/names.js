// Refusing now the text that the server would refuse after the game has been played.

import { Refusal } from "../api/http.js";

const LONGEST_NAME = 40;
export const LONGEST_NOTE = 100;

/** @param {string} pointer @param {string} code */
const invalid = (pointer, code) =>
  new Refusal({ code: "invalid_request", errors: [{ pointer, code }] });

/** Gives them as the server stores them. @param {string[]} typed @param {import("../api/types.js").Rules} rules */
export function checkNames(typed, rules) {
  if (typed.length < 2) throw invalid("/players", "wrong_length");
  if (typed.length > rules.max_players) throw invalid("/players", "too_many_players");
  const names = typed.map((name, seat) => cleanText(name, `/players/${seat}`));
  const spellings = new Set(names.map((name) => name.toLowerCase().toUpperCase()));
  if (spellings.size < names.length) throw invalid("/players", "name_taken");
  return names;
}

/** A name or a note, as the server stores it. @param {string} typed @param {string} pointer */
export function cleanText(typed, pointer, longest = LONGEST_NAME) {
  const text = typed.trim().normalize();
  const control = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/u.test(text);
  const visible = /[^\p{Cf}\p{Zs}]/u.test(text);
  if (control || !visible || [...text].length > longest) throw invalid(pointer, "invalid_name");
  return text;
}
