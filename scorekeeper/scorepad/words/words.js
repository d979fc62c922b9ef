// The browser's language, and numbers and refusals in it.

import { Refusal } from "../client/http.js";
import { english as clubEn } from "./en/club.js";
import { english as oddsEn } from "./en/odds.js";
import { english as offlineEn } from "./en/offline.js";
import { english as pageEn } from "./en/page.js";
import { english as rulesEn } from "./en/rules.js";
import { bokmal as clubNb } from "./nb/club.js";
import { bokmal as oddsNb } from "./nb/odds.js";
import { bokmal as offlineNb } from "./nb/offline.js";
import { bokmal as pageNb } from "./nb/page.js";
import { bokmal as rulesNb } from "./nb/rules.js";

const preferred = navigator.languages.find((tag) => /^(en|nb|nn|no)\b/i.test(tag)) ?? "en";
export const language = /^n/i.test(preferred) ? "nb" : "en";

/** @param {Intl.NumberFormatOptions} options */
const format = (options) =>
  new Intl.NumberFormat(language, { maximumFractionDigits: 0, ...options }).format;

export const number = format({});
export const signed = format({ signDisplay: "exceptZero" });
export const percent = format({ style: "percent" });
export const when = new Intl.DateTimeFormat(language === "en" ? preferred : language, {
  dateStyle: "medium",
  timeStyle: "short",
}).format;

const page = (language === "nb" ? pageNb : pageEn)(number);
const rules = (language === "nb" ? rulesNb : rulesEn)(number);
const offline = (language === "nb" ? offlineNb : offlineEn)(number);
const odds = (language === "nb" ? oddsNb : oddsEn)(number);
const club = (language === "nb" ? clubNb : clubEn)(number);

export const words = {
  ...page,
  ...rules,
  ...offline,
  ...odds,
  ...club,
  refusals: { ...page.refusals, ...offline.refusals, ...odds.refusals, ...club.refusals },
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
