// What some dice are worth, in words.

import { contains } from "../../../forecast/implied.js";
import { winsAtOnce } from "../../../forecast/turns.js";
import { number, optionName, words } from "../../../words/words.js";

/**
 * @import { Game, Keep } from "../../../api/types.js"
 * @import { Session } from "../../../sync/session.js"
 */

/**
 * As in "Three 2s + a 5 = 250", or else which of the dice do not score.
 * @param {Session} session
 * @param {Game} game
 * @param {number[]} dice sorted
 */
export function worth({ keeps }, game, dice) {
  if (winsAtOnce(dice, game.rules)) return words.winningDice;
  const [most] = keeps
    .filter((keep) => contains(dice, keep.dice))
    .sort((one, other) => other.dice.length - one.dice.length);
  if (most?.dice.length === dice.length) return `${named(most)} = ${number(most.points)}`;
  const dead = [...dice];
  for (const face of most?.dice ?? []) dead.splice(dead.indexOf(face), 1);
  return keeps.length ? words.noScore(dead) : "";
}

/** @param {Keep} keep */
function named({ dice, parts }) {
  const singles = parts.filter((part) => part.dice.length === 1).flatMap((part) => part.dice);
  const names = [
    ...parts.filter((part) => part.dice.length > 1).map(combination),
    ...[...new Set(singles.sort())].map((face) =>
      words.singles(singles.filter((other) => other === face).length, face),
    ),
  ];
  const sum = names.join(" + ").toLowerCase() || dice.join(" ");
  return sum.charAt(0).toUpperCase() + sum.slice(1);
}

/** @param {Keep["parts"][number]} part */
function combination({ name, dice }) {
  if (name.endsWith("_alike")) return words.alike(dice.length, dice[0] ?? 0);
  return name === "no_score_roll" ? words.noScoreRoll : (words.rowNames[name] ?? optionName(name));
}
