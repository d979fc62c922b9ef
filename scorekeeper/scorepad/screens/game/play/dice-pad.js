// The tray and the six dice. A full tray is a roll, and is entered at once. Fewer dice are what the
// player set aside, and wait for Roll or Bank.

import { pointOf } from "../../../sync/game.js";
import { h } from "../../../ui/dom.js";
import { die, icon } from "../../../ui/pictures.js";
import { words } from "../../../words/words.js";
import { entering, idle, padButton, press, refused } from "./button.js";

/**
 * @import { Action } from "./button.js"
 * @import { Play } from "./preview.js"
 */

const FACES = [1, 2, 3, 4, 5, 6];

/** @param {Play} play */
export function dicePad(play) {
  const { roll } = play.turn;
  return h(
    "div.dice-pad",
    {},
    h("div.tray", {}, roll ? h("span.hint", {}, words.toKeep) : slots(play), eraseDie(play)),
    roll ? rolledDice(play, roll) : faces(play),
  );
}

/** @param {Play} play */
function slots(play) {
  const { tray, turn } = play;
  const tapped = tray.dice ?? [];
  const all = Array.from({ length: turn.dice_left }, (_, place) => {
    const face = tapped[place];
    if (!face) return h("span.slot");
    const takeOut = () => tray.setDice(tapped.filter((_, other) => other !== place));
    const attributes = { class: "plain", "aria-label": words.takeOut(face) };
    return padButton(play, takeOut, attributes, die(face));
  });
  return h("span.slots", { role: "group", "aria-label": words.entered }, all);
}

/** @param {Play} play */
function eraseDie(play) {
  const { game, turn, tray } = play;
  const tapped = (!turn.roll && tray.dice) || [];
  // The last die of a roll entered it, so erasing that die is an undo. If the roll was a farkle,
  // that holds only until the next player's first die: erasing theirs never reaches further back.
  const rolled = game.undoable?.type === "roll" && !game.last?.keep;
  /** @type {Action} */
  let action = idle(words.nothingToErase);
  if (tapped.length) action = () => tray.setDice(tapped.slice(0, -1));
  else if (rolled && (turn.roll || !tray.dice)) action = entering(play, { type: "undo" });
  const attributes = {
    class: "plain",
    "aria-label": words.erase,
    "aria-keyshortcuts": "Backspace",
    "data-repeats": true,
  };
  return padButton(play, action, attributes, icon("erase"));
}

/** @param {Play} play */
function faces(play) {
  const { game, turn, tray } = play;
  /** @param {number} face */
  const add = (face) => {
    const dice = [...(tray.dice ?? []), face];
    if (dice.length < turn.dice_left) return tray.setDice(dice);
    tray.filledAt = performance.now();
    return entering(play, { type: "roll", dice })();
  };
  return FACES.map((face) => {
    const attributes = {
      class: "face",
      "aria-label": words.die(face),
      "aria-keyshortcuts": face,
      "data-repeats": pointOf(turn),
    };
    const action = game.allowed.includes("roll") ? () => add(face) : refused(words.tooLong);
    return padButton(play, action, attributes, die(face));
  });
}

/** @param {Play} play @param {number[]} roll */
function rolledDice(play, roll) {
  // Whoever taps where no die is has missed that the roll scores, and is entering the next one.
  const onclick = () => press(play, refused(words.rollWaits));
  return FACES.map((_, place) => {
    const face = roll[place];
    if (!face) return h("span", { "data-pad": true, onclick });
    const chosen = play.preview.places.includes(place);
    const scores = play.turn.keep_options.some((option) => option.dice.includes(face));
    return padButton(
      play,
      scores || chosen ? () => toggle(play, place) : refused(words.noScore([face])),
      { class: "face", "aria-label": words.keepDie(face), "aria-pressed": String(chosen) },
      die(face),
    );
  });
}

/** @param {Play} play @param {number} place */
function toggle({ tray, preview: { places } }, place) {
  const others = places.filter((other) => other !== place);
  tray.setDice(places.includes(place) ? others : [...places, place]);
}

/** A face's key keeps one fewer of that face and, after none, all of them. @param {Play} play @param {number} face */
export function cycleKeep(play, face) {
  const { places } = play.preview;
  const alike = (play.turn.roll ?? []).flatMap((shown, place) => (shown === face ? [place] : []));
  const last = alike.filter((place) => places.includes(place)).pop();
  if (last === undefined) play.tray.setDice([...places, ...alike]);
  else toggle(play, last);
}
