// The kit's client, which does all the networking. Looking needs no account; the first thing that a visitor does makes them a guest.
import { connect } from "/kit/index.js";
import { t } from "../words/language.js";

/** @type {Client} It is set before any screen is shown. Safari 17 mishandles an await at the top of a module. */
export let client;

/** @param {(error: unknown) => void} onError is given the failures that no screen waits for */
export async function startClient(onError) {
  client = await connect("", { name: guestName, onError });
}

function guestName() {
  const [stone, jumper] = [t.guest.stones, t.guest.jumpers].map((words) => words[Math.floor(Math.random() * words.length)]);
  return t.guest.name(stone, jumper);
}

export const me = () => client.session.get().player ?? undefined;

/** @param {Seat} seat */
export const isMine = ({ player }) => player !== null && player.id === me()?.id;

/** Learns of what another device has changed, or that it has signed this one out. */
export const refreshMe = async () => me() && client.api("GET /v1/me");

/**
 * Calls a listener when what is on screen was drawn for someone else, or before a ban. A visitor who becomes a guest is no one else.
 * @param {() => void} listener
 */
export function onSwitch(listener) {
  let before = client.session.get();
  client.session.subscribe((session) => {
    const { token, banned, others } = before;
    before = session;
    const becameGuest = token === null && !session.player?.username && !others.some((other) => other.token === session.token);
    if ((session.token !== token && !becameGuest) || session.banned !== banned) listener();
  });
}

/**
 * Calls a listener with a store's value, at once and after each change, until a signal aborts.
 * @type {<T>(store: Store<T>, listener: (value: T) => void, signal?: AbortSignal) => void}
 */
export function follow(store, listener, signal) {
  if (signal?.aborted) return;
  const stop = store.subscribe(listener);
  signal?.addEventListener("abort", stop);
  listener(store.get());
}

/** @type {Layout[] | undefined} They never change. */
let layouts;

export const getLayouts = async () => (layouts ??= (await client.api("GET /v1/layouts")).items);

/** @type {ServerInfo | undefined} */
let server;

/** What this server offers, such as email and pushes. */
export const getServer = async () => (server ??= await client.api("GET /v1/server"));
