// Keeps the server told of this browser's address for pushes, for whoever is signed in.
import { ApiError } from "/kit/index.js";
import { client, follow, getServer } from "../api/client.js";
import { stored } from "../ui/storage.js";
import { t } from "../words/language.js";

const WORKER = "/service-worker.js";

// The page's Content-Security-Policy takes a script's URL only from a policy of this name.
const rules = { createScriptURL: (/** @type {string} */ _) => WORKER };
const workerURL = (globalThis.trustedTypes?.createPolicy("worker", rules) ?? rules).createScriptURL("");

/** @type {import("../ui/storage.js").Stored<boolean>} Null until the user has chosen. */
export const wanted = stored("notifications");

/** It takes HTTPS or localhost, and on iOS a page that is on the Home Screen. */
export const canPush = "serviceWorker" in navigator && "PushManager" in globalThis && "Notification" in globalThis;

export const isOn = () => canPush && Notification.permission === "granted" && wanted.get() === true;

export function startPushes() {
  if (!canPush) return;
  navigator.serviceWorker.onmessage = ({ data: route }) => (location.hash = route); // a notification was pressed
  /** @type {string | null} */
  let registered = null;
  // At each visit, because a browser can change its address. If that fails, the old one may still serve.
  follow(client.session, ({ token }) => {
    if (token && token !== registered && isOn()) register().catch(() => {});
    registered = token;
  });
}

/**
 * Asks for permission, so call it straight from a press.
 * @returns {Promise<boolean>} false if the browser could not subscribe
 */
export async function turnOn() {
  if ((await Notification.requestPermission()) !== "granted") return true;
  try {
    await register();
  } catch (error) {
    if (error instanceof ApiError) throw error;
    return false;
  }
  wanted.set(true);
  return true;
}

export async function turnOff() {
  await client.api("DELETE /v1/me/push");
  wanted.set(false);
}

async function register() {
  const [{ web_push_key: key }] = await Promise.all([getServer(), navigator.serviceWorker.register(workerURL)]);
  const { pushManager } = await navigator.serviceWorker.ready;
  const subscribe = () => pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  const subscription = await subscribe().catch(async (error) => {
    if (error.name !== "InvalidStateError") throw error;
    await (await pushManager.getSubscription())?.unsubscribe(); // it was made for another key
    return subscribe();
  });
  const { p256dh, auth } = subscription.toJSON().keys ?? {};
  await client.api("PUT /v1/me/push", { body: { kind: "web", address: subscription.endpoint, keys: { p256dh, auth }, locale: t.locale } });
}
