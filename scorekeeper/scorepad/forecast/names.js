// What counts as a name, and when two names are the same. The engine's is farkle/names.py.

import { invalid, refusal } from "./refusals.js";

const LONGEST_NAME = 40;
export const LONGEST_NOTE = 100;

/** Equal for names that differ only in case, even as ß and ss do. @param {string} name */
export const nameKey = (name) => name.toLowerCase().toUpperCase();

/** @param {{ name: string }[]} players */
export function checkNamesDiffer(players) {
  const taken = new Map();
  for (const { name } of players) {
    if (taken.has(nameKey(name))) throw refusal("name_taken", { name: taken.get(nameKey(name)) });
    taken.set(nameKey(name), name);
  }
}

/** A new game's names, as the server stores them. @param {string[]} typed @param {import("../api/types.js").Rules} rules */
export function checkNames(typed, rules) {
  if (typed.length < 2) throw invalid("/players", "wrong_length");
  if (typed.length > rules.max_players) throw invalid("/players", "too_many_players");
  const names = typed.map((name, seat) => cleanText(name, `/players/${seat}`));
  if (new Set(names.map(nameKey)).size < names.length) throw invalid("/players", "name_taken");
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
