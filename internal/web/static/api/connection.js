// Knows whether the server can be reached.

/** Fires "lost" and "restored". */
export const connection = new EventTarget();

/** @type {Promise<void> | null} */
let outage = null;

/** Resolves once the server answers again. All who wait share one probe, so an outage costs it little. */
export function reconnected() {
  return (outage ??= probe().finally(() => (outage = null)));
}

async function probe() {
  if (await isReady()) return;
  connection.dispatchEvent(new Event("lost"));
  for (let seconds = 0.5; ; seconds = Math.min(2 * seconds, 4)) {
    await pause(seconds * (1 + Math.random() / 2));
    if (await isReady()) break;
  }
  connection.dispatchEvent(new Event("restored"));
}

function isReady() {
  return fetch("/readyz", { signal: AbortSignal.timeout(5000) }).then((reply) => reply.ok, () => false);
}

/** @param {number} seconds */
export function pause(seconds) {
  return new Promise((resume) => setTimeout(resume, 1000 * seconds));
}

addEventListener("offline", reconnected);
