// What the game's screen draws of the odds.

export { chanceOf, odds, oddsButton } from "../odds/advice.js";
export { review } from "../odds/review.js";
