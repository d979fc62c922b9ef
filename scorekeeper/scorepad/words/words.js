// The browser's language, and numbers and refusals in it.

import { Refusal } from "../api/http.js";
import { english as adviceEn } from "./en/advice.js";
import { english as clubEn } from "./en/club.js";
import { english as commonEn } from "./en/common.js";
import { english as leaderboardEn } from "./en/leaderboard.js";
import { english as offlineEn } from "./en/offline.js";
import { english as playEn } from "./en/play.js";
import { english as reviewEn } from "./en/review.js";
import { english as rulesEn } from "./en/rules.js";
import { english as sharingEn } from "./en/sharing.js";
import { english as sheetEn } from "./en/sheet.js";
import { english as startEn } from "./en/start.js";
import { english as tableEn } from "./en/table.js";
import { bokmal as adviceNb } from "./nb/advice.js";
import { bokmal as clubNb } from "./nb/club.js";
import { bokmal as commonNb } from "./nb/common.js";
import { bokmal as leaderboardNb } from "./nb/leaderboard.js";
import { bokmal as offlineNb } from "./nb/offline.js";
import { bokmal as playNb } from "./nb/play.js";
import { bokmal as reviewNb } from "./nb/review.js";
import { bokmal as rulesNb } from "./nb/rules.js";
import { bokmal as sharingNb } from "./nb/sharing.js";
import { bokmal as sheetNb } from "./nb/sheet.js";
import { bokmal as startNb } from "./nb/start.js";
import { bokmal as tableNb } from "./nb/table.js";

const preferred = navigator.languages.find((tag) => /^(en|nb|nn|no)\b/i.test(tag)) ?? "en";
export const language = /^n/i.test(preferred) ? "nb" : "en";

/** @param {Intl.NumberFormatOptions} options */
const format = (options) =>
  new Intl.NumberFormat(language, { maximumFractionDigits: 0, ...options }).format;

export const number = format({});
export const signed = format({ signDisplay: "exceptZero" });
export const percent = format({ style: "percent" });

/** @param {Intl.DateTimeFormatOptions} options */
const dateFormat = (options) =>
  new Intl.DateTimeFormat(language === "en" ? preferred : language, {
    dateStyle: "medium",
    ...options,
  }).format;

export const when = dateFormat({ timeStyle: "short" });
const dayInUtc = dateFormat({ timeZone: "UTC" });

/** A day, which is the same in every time zone. @param {string} day as YYYY-MM-DD */
export const onDay = (day) => dayInUtc(new Date(day));

/** When a game began. @param {{ created_at: string, day?: string | null }} game */
export const began = (game) => (game.day ? onDay(game.day) : when(new Date(game.created_at)));

/**
 * @template Part
 * @param {(n: typeof number) => Part} english
 * @param {(n: typeof number) => Part} bokmal
 */
const part = (english, bokmal) => (language === "nb" ? bokmal : english)(number);

const advice = part(adviceEn, adviceNb);
const club = part(clubEn, clubNb);
const common = part(commonEn, commonNb);
const offline = part(offlineEn, offlineNb);

export const words = {
  ...advice,
  ...club,
  ...common,
  ...offline,
  ...part(leaderboardEn, leaderboardNb),
  ...part(playEn, playNb),
  ...part(reviewEn, reviewNb),
  ...part(rulesEn, rulesNb),
  ...part(sharingEn, sharingNb),
  ...part(sheetEn, sheetNb),
  ...part(startEn, startNb),
  ...part(tableEn, tableNb),
  refusals: { ...common.refusals, ...offline.refusals, ...advice.refusals, ...club.refusals },
};

/** A newer server may know names that this page does not. @param {string} name */
export const optionName = (name) => words.options[name] ?? name;

/** @param {string} choice */
export const optionValue = (choice) => words.choices[choice] ?? choice;

/** A refusal as a sentence, made from its code and fields. @param {unknown} error */
export function explain(error) {
  if (!(error instanceof Refusal)) throw error;
  const { problem } = error;
  const field = problem.errors?.[0];
  if (!field) return words.refusals[problem.code]?.(problem) ?? words.refused;
  const option = /^\/rules\/(\w+)/.exec(field.pointer)?.[1];
  if (option === "combinations") return words.badRows;
  if (option) return words.badOption(optionName(option));
  if (/(^|\/)points$/.test(field.pointer)) return words.badPoints;
  if (field.pointer === "/note") return words.badNote;
  return words.fieldFaults[field.code] ?? words.refused;
}
