// Who is playing. Looking needs no account; the first thing that a visitor does makes them a guest.
import { ApiError, send } from "./http.js";

/** @import { Options } from "./http.js" */

const KEY = "sternhalma.session";
const STONES = ["Amber", "Coral", "Flint", "Garnet", "Jade", "Jasper", "Onyx", "Opal", "Pearl", "Ruby", "Slate", "Topaz"];
const JUMPERS = ["Cricket", "Dolphin", "Frog", "Gazelle", "Hare", "Ibex", "Impala", "Lemur", "Lynx", "Salmon", "Wallaby"];

/** Fires "change" when the player does. */
export const account = new EventTarget();

let session = load();
/** @type {Promise<void> | null} */
let signingUp = null;

export const me = () => session?.player;

/** @param {Seat} seat */
export const isMine = (seat) => session !== null && seat.player?.id === session.player.id;

/**
 * Sends a request as the player, if there is one. A revoked token is forgotten.
 * @param {string} method
 * @param {string} path
 * @param {Options} [options]
 * @returns {ReturnType<typeof send>}
 */
export async function call(method, path, options) {
  if (method !== "GET" && !session) await (signingUp ??= signUp().finally(() => (signingUp = null)));
  const token = session?.token;
  try {
    return await send(method, path, { ...options, token });
  } catch (error) {
    if (!(token && error instanceof ApiError && error.code === "unauthenticated")) throw error;
    if (session?.token === token) save(null);
    if (method !== "GET") throw error;
    return send(method, path, options);
  }
}

/** @param {string} name */
export async function rename(name) {
  const { data } = await call("PATCH", "/v1/me", { body: { name } });
  if (session) save({ ...session, player: data });
}

async function signUp() {
  const name = [STONES, JUMPERS].map((words) => words[Math.floor(Math.random() * words.length)]).join(" ");
  save((await send("POST", "/v1/players", { body: { name, device: "Web client" } })).data);
}

/** @returns {Session | null} */
function load() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "null");
  } catch {
    return null;
  }
}

/** @param {Session | null} next */
function save(next) {
  session = next;
  try {
    localStorage.setItem(KEY, JSON.stringify(next));
  } catch {
    // Where storage is forbidden, the guest lasts as long as the page.
  }
  account.dispatchEvent(new Event("change"));
}

// Every tab is the same player.
addEventListener("storage", (event) => {
  if (event.key !== KEY) return;
  session = load();
  account.dispatchEvent(new Event("change"));
});
