// Chooses the language. Every word that a user reads comes from `t`.
import { en } from "./en.js";

export const t = en;

/**
 * The entry for one of the API's words. The server may add words, so there may be none.
 * @template T
 * @param {Record<string, T>} table
 * @param {string | null | undefined} word
 * @returns {T | undefined}
 */
export const lookUp = (table, word) => (word && Object.hasOwn(table, word) ? table[word] : undefined);
