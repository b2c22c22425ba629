// Chooses the language. Every word that a user reads comes from `t`.
import { stored } from "../ui/storage.js";
import { en } from "./en.js";
import { zh } from "./zh.js";

export const LANGUAGES = [en, zh];

/** @type {import("../ui/storage.js").Stored<string>} */
const choice = stored("language");

/** @param {string | null} tag such as zh-CN */
const wordsFor = (tag) => LANGUAGES.find(({ locale }) => locale.split("-")[0] === tag?.toLowerCase().split("-")[0]);

/** The language that the user chose here, or else the first of the browser's that the client has. */
export const t = [choice.get(), ...navigator.languages].map(wordsFor).find(Boolean) ?? en;

/**
 * Takes effect when the page is next loaded.
 * @param {typeof en} words
 */
export function setLanguage({ locale }) {
  choice.set(locale);
}

/**
 * The entry for one of the API's words. The server may add words, so there may be none.
 * @template T
 * @param {Record<string, T>} table
 * @param {string | null | undefined} word
 * @returns {T | undefined}
 */
export const lookUp = (table, word) => (word && Object.hasOwn(table, word) ? table[word] : undefined);
