// Who is playing. Looking needs no account; the first thing that a visitor does makes them a guest.
import { stored } from "../ui/storage.js";
import { t } from "../words/language.js";
import { refused, send } from "./http.js";

/**
 * Fires "change" when anything about the player does. It also fires "switch" when what is on screen was drawn for
 * someone else or before a ban, and then "revoked" if that is because the server refused the token.
 */
export const account = new EventTarget();

/** @type {import("../ui/storage.js").Stored<Session>} */
const storage = stored("session");
/** @type {import("../ui/storage.js").Stored<Session[]>} Those to switch back to. A guest has no other way in. */
const shelved = stored("otherSessions");
let session = storage.get();
/** @type {Promise<void> | null} */
let becomingGuest = null;
/** @type {string | undefined} It is not stored, so a reload learns that a ban was lifted. */
let bannedToken;

export const me = () => session?.player;

export const isBanned = () => Boolean(session) && session?.token === bannedToken;

export const forgetSession = () => switchTo(null);

/** @param {Seat} seat */
export const isMine = (seat) => Boolean(session) && seat.player?.id === me()?.id;

/**
 * Calls the API as the player, if there is one, and returns the reply's body.
 * @template {Endpoint} E
 * @param {E} endpoint
 * @param {Arguments<E>} args
 */
export async function call(endpoint, args) {
  return (await exchange(endpoint, args)).data;
}

/**
 * Like call, but returns the whole reply.
 * @template {Endpoint} E
 * @param {E} endpoint
 * @param {Arguments<E>} args
 */
export async function exchange(endpoint, args) {
  if (!endpoint.startsWith("GET") && !session) await (becomingGuest ??= becomeGuest().finally(() => (becomingGuest = null)));
  const token = session?.token;
  try {
    return await send(endpoint, args, token);
  } catch (error) {
    if (token && token === session?.token && refused(error, "unauthenticated")) {
      switchTo(null);
      account.dispatchEvent(new Event("revoked"));
    } else if (token && token === session?.token && refused(error, "banned") && !isBanned()) {
      bannedToken = token;
      account.dispatchEvent(new Event("switch"));
    }
    throw error;
  }
}

/** @param {Arguments<"PATCH /v1/me">["body"]} body */
export async function updateMe(body) {
  keepPlayer(await call("PATCH /v1/me", { body }));
}

/** @type {(username: string, password: string, signal: AbortSignal) => Promise<void>} */
export async function signIn(username, password, signal) {
  switchKeeping((await send("POST /v1/tokens", { body: { username, password }, signal })).data);
}

export const otherSessions = () => shelved.get() ?? [];

/**
 * Plays as someone else, and keeps the present player among the other sessions.
 * @param {Session} next
 */
export function switchKeeping(next) {
  shelved.set([...session ? [session] : [], ...otherSessions()].filter(({ player }) => player.id !== next.player.id));
  switchTo(next);
}

/**
 * Makes a call that ends the token, and forgets the player.
 * @template {"DELETE /v1/me" | "DELETE /v1/tokens/{id}"} E
 * @param {E} endpoint
 * @param {Arguments<E>} args
 */
export async function endSession(endpoint, args) {
  const token = session?.token;
  await send(endpoint, args, token).catch((error) => {
    if (!refused(error, "unauthenticated")) throw error; // that is how a repeat is answered
  });
  if (token === session?.token) switchTo(null);
}

/** Learns of what another device has changed, or that it has signed this one out. */
export async function refreshMe() {
  const known = me();
  const player = known && await call("GET /v1/me", {});
  if (player && me() === known) keepPlayer(player);
}

/** @param {Player} player */
function keepPlayer(player) {
  if (session?.player.id === player.id) save({ ...session, player });
}

async function becomeGuest() {
  const [stone, jumper] = [t.guest.stones, t.guest.jumpers].map((words) => words[Math.floor(Math.random() * words.length)]);
  const { data } = await send("POST /v1/players", { body: { name: t.guest.name(stone, jumper) } });
  if (!session) save(data); // unless another tab was quicker
}

/** @param {Session | null} next */
function switchTo(next) {
  save(next);
  account.dispatchEvent(new Event("switch"));
}

/** @param {Session | null} next */
function save(next) {
  session = next;
  storage.set(next);
  account.dispatchEvent(new Event("change"));
}

// Every tab is the same player.
storage.onChangeElsewhere(() => {
  const before = session?.token;
  session = storage.get();
  account.dispatchEvent(new Event("change"));
  if (session?.token !== before) account.dispatchEvent(new Event("switch"));
});
