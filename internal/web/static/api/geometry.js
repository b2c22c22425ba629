// The boards and layouts, which never change and so are fetched once.
import { send } from "./http.js";

/**
 * Remembers what a function loads, unless it fails.
 * @template T
 * @param {() => Promise<T>} load
 */
function once(load) {
  /** @type {Promise<T> | undefined} */
  let loading;
  return () => (loading ??= load().catch((error) => {
    loading = undefined;
    throw error;
  }));
}

/** @param {"star" | "diamond"} board */
const holesOf = (board) => once(async () => (await send("GET /v1/board", { query: { board } })).data.holes);
const [star, diamond] = [holesOf("star"), holesOf("diamond")];

/** @param {string} board */
export const getHoles = (board) => (board === "diamond" ? diamond() : star());

export const getLayouts = once(async () => (await send("GET /v1/layouts", {})).data.items);
