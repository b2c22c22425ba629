// Knows whether the server can be reached.

/** Fires "lost", then "retry" at each try, and then "restored". */
export const connection = new EventTarget();

const ALIVE_SECONDS = 3;
const READY_SECONDS = 4;
/** With its jitter and a probe, this leaves at most 10 seconds between tries, well within a clock's grace after an outage. */
export const LONGEST_BACKOFF_SECONDS = 4;

/** @type {Promise<void> | null} */
let probing = null;

/** After a failed request: resolves once the server answers again. All who wait share one probe. */
export const reconnected = () => probe("/readyz", READY_SECONDS);

/** During a silence: tells a server that has nothing to say from one that is frozen or cut off. */
export const checkAlive = () => probe("/healthz", ALIVE_SECONDS);

/** @type {(path: string, seconds: number) => Promise<void>} */
function probe(path, seconds) {
  return (probing ??= answers(path, seconds).then((ok) => (ok ? undefined : outlastOutage())).finally(() => (probing = null)));
}

async function outlastOutage() {
  connection.dispatchEvent(new Event("lost"));
  for (let seconds = 0.5; ; seconds = Math.min(2 * seconds, LONGEST_BACKOFF_SECONDS)) {
    await backOff(seconds);
    connection.dispatchEvent(new Event("retry"));
    if (await answers("/readyz", READY_SECONDS)) break;
  }
  connection.dispatchEvent(new Event("restored"));
}

/** @type {(path: string, seconds: number) => Promise<boolean>} */
function answers(path, seconds) {
  return fetch(path, { cache: "no-store", signal: AbortSignal.timeout(1000 * seconds) }).then((reply) => reply.ok, () => false);
}

/** @type {(seconds: number) => Promise<void>} */
export const pause = (seconds) => new Promise((resume) => setTimeout(resume, 1000 * seconds));

/**
 * Pauses for at least this long, with jitter, so that clients do not all come back at once.
 * @param {number} seconds
 */
export const backOff = (seconds) => pause(seconds * (1 + Math.random() / 2));

addEventListener("offline", reconnected);
