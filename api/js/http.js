// Repeats a request unchanged until the server gives a definite answer, and knows whether the server can be reached.
import { ApiError } from "./errors.js";
import { randomId } from "./lifetime.js";
import { createStore } from "./store.js";

/** @import { Options } from "./types.js" */
/** @import { Lifetime } from "./lifetime.js" */

/**
 * What the arguments of all routes have in common.
 * @typedef {object} AnyArguments
 * @property {Record<string, string | number>} [path]
 * @property {Record<string, unknown>} [query]
 * @property {Record<string, string | undefined>} [header]
 * @property {any} [body]
 * @property {AbortSignal} [signal]
 */
/** @typedef {{status: number, headers: Headers, data: any}} AnyReply */
/** @typedef {ReturnType<typeof createHttp>} Http */

export const SYNC = "POST /v1/sync";
/** With its jitter and a probe, this leaves at most 10 seconds between tries, well within a clock's grace after an outage. */
const LONGEST_BACKOFF_SECONDS = 4;
/** How long a reply may take to begin. Its body then has as long, and twice that at each further try, so a long one gets through a slow network. */
const REPLY_SECONDS = 10;
const PROBE_SECONDS = { "/healthz": 3, "/readyz": 4 };
/** How long a request, and one that waits for news, may be silent before the server is checked. */
const SILENT_SECONDS = { request: 1.5, poll: 4 };
const MOST_SERVER_ERRORS = 3;
/** Replies that are given as a Blob. As text, a picture would be garbled, and a sheet would lose the byte order mark that Excel needs. */
const FILE_TYPES = /^(image\/(png|gif)|text\/csv)/;
const CUT_EXPORT = { status: 500, code: "internal", detail: "The export keeps breaking off. Ask for fewer games, or fetch it with curl and read its last line." };
/** A request that is told to wait longer than this, as at a daily limit, fails instead. */
const LONGEST_WAIT_SECONDS = 60;
/** The time that a new deadline has to arrive in after an outage, before the clocks go on with the old one. */
const RESUME_MS = 2000;

export const isHidden = () => Boolean(globalThis.document?.hidden);

/**
 * The seconds to wait after some failures, with jitter, so that clients do not all come back at once.
 * @type {(failures: number, atLeast?: number) => number}
 */
export const backoff = (failures, atLeast) => (atLeast || Math.min(2 ** failures / 8, LONGEST_BACKOFF_SECONDS)) * (1 + Math.random() / 2);

/**
 * @param {Lifetime} life
 * @param {string} url
 * @param {Options["fetch"]} transport
 */
export function createHttp(life, url, transport = (address, init) => fetch(address, init)) {
  const online = createStore(true);
  /** @type {Promise<void> | null} */
  let probing = null;
  let clockOffset = 0;
  /** When the clocks stopped and when they run again, since the server charges nobody for an outage. */
  const outage = { from: 0, until: 0 };

  const now = () => Date.now() + clockOffset;
  const clockTime = () => (Date.now() < outage.until ? outage.from : now());

  /** @param {keyof typeof PROBE_SECONDS} path */
  const answers = (path) => life.run(async (signal, end) => {
    life.after(PROBE_SECONDS[path], end, signal);
    const reply = await transport(url + path, { signal });
    await reply.text();
    return reply.status < 500;
  }).catch(() => false);

  /**
   * Resolves once the server answers. All who wait share one probe.
   * @param {keyof typeof PROBE_SECONDS} path
   */
  const probe = (path) => (probing ??= outlast(path).catch(() => {}).then(() => void (probing = null)));

  /** @param {keyof typeof PROBE_SECONDS} path */
  async function outlast(path) {
    if (await answers(path) || !life.isOpen()) return;
    Object.assign(outage, { from: clockTime(), until: Infinity });
    online.set(false);
    let failures = 1;
    do await life.pause(backoff(++failures));
    while (!await answers("/readyz"));
    outage.until = Date.now() + RESUME_MS;
    online.set(true);
  }

  life.listen("offline", () => probe("/readyz"));

  /**
   * A dead connection reports nothing, so silence counts as failure, and a read from before an outage is not waited for.
   * @type {(address: string, init: RequestInit, kind: {wait: number, reads: boolean, failures: number}, outer: AbortSignal) => Promise<AnyReply | null>}
   */
  const attempt = (address, init, { wait, reads, failures }, outer) => life.run(async (signal, end) => {
    const checkLater = () => life.after(SILENT_SECONDS[wait ? "poll" : "request"], () => {
      if (!isHidden()) probe("/healthz");
      checkLater();
    }, signal);
    checkLater();
    let begun = false;
    life.after(REPLY_SECONDS + wait, () => begun || end(), signal);
    if (reads) signal.addEventListener("abort", online.subscribe((back) => back && end()));

    const reply = await transport(address, { ...init, signal });
    begun = true;
    life.after(REPLY_SECONDS * 2 ** Math.min(failures - 1, 8), end, signal);
    const { status, headers } = reply;
    const serverTime = Number(headers.get("Server-Time-Ms"));
    // A reply that a cache may have kept tells the time at which it was first sent.
    if (serverTime && !headers.get("Cache-Control")?.includes("max-age")) clockOffset = serverTime - Date.now();
    const type = headers.get("Content-Type") ?? "";
    let body;
    try {
      body = await (FILE_TYPES.test(type) ? reply.blob() : reply.text());
    } catch {
      // This is how the server reports an export's failure, which may be the same at every try.
      return signal.aborted || !address.includes("/v1/exports/") ? null : { status: 500, headers, data: CUT_EXPORT };
    }
    if (status < 400 && type.startsWith("text/html")) return null; // a Wi-Fi network's sign-in page
    return { status, headers, data: body && /[/+]json/.test(type) ? JSON.parse(`${body}`) : body };
  }, outer).catch(() => null);

  /** @type {(endpoint: string, args: AnyArguments, token?: string | null) => Promise<AnyReply>} */
  const send = (endpoint, { path = {}, query = {}, header = {}, body, signal: given }, token) => life.run(async (signal) => {
    const [method, template] = endpoint.split(" ");
    if (endpoint === "POST /v1/games/{id}/moves" && body?.ply === undefined) {
      throw new TypeError("A move needs its ply, or a repeat could play it twice. A live game's move() sends it for you.");
    }
    const search = defined(query).map(([name, value]) => `${name}=${encodeURIComponent(value)}`).join("&");
    const address = url + template.replace(/{(\w+)}/g, (_, name) => {
      if (path[name] === undefined) throw new TypeError(`${endpoint} needs path.${name}.`);
      return encodeURIComponent(path[name]);
    }) + (search && `?${search}`);
    const isText = typeof body === "string";
    const headers = Object.fromEntries([
      ...defined({
        authorization: token && `Bearer ${token}`,
        "content-type": body === undefined ? null : isText ? "text/plain; charset=utf-8" : "application/json",
        "idempotency-key": method === "POST" && endpoint !== SYNC ? randomId() : null,
      }),
      ...defined(header).map(([name, value]) => [name.toLowerCase(), value]),
    ]);
    // fetch refuses such a header in the same way that it reports a dead network.
    for (const name in headers) if (/[^ -~]/.test(headers[name])) throw new TypeError(`The ${name} header must be printable ASCII.`);
    const init = { method, headers, body: isText ? body : JSON.stringify(body) };
    const kind = { wait: Number(query.wait ?? body?.wait ?? 0), reads: method === "GET" || endpoint === SYNC };

    for (let failures = 1, serverErrors = 0, repeated = false; ; failures++) {
      const reply = await attempt(address, init, { ...kind, failures }, signal);
      if (reply && reply.status < 400) return reply;
      const unreachable = !reply || reply.status > 500;
      // A password is never tried again unasked, since each try counts against the account.
      const passing = unreachable || (reply.status === 429 && endpoint !== "POST /v1/tokens") || (reply.status === 500 && ++serverErrors < MOST_SERVER_ERRORS);
      const wait = Number(reply?.headers.get("Retry-After")) || 0;
      if (reply && (!passing || wait > LONGEST_WAIT_SECONDS)) {
        throw Object.assign(new ApiError(reply.data?.code ? reply.data : { status: reply.status }, endpoint, wait), { repeated });
      }
      repeated ||= reply?.status !== 429;
      await Promise.all([life.pause(backoff(failures, wait), signal), unreachable && !signal.aborted && probe("/readyz")]);
    }
  }, given);

  return { send, online, now, clockTime };
}

/** @param {Record<string, unknown>} values */
const defined = (values) => Object.entries(values).filter(([, value]) => value !== undefined && value !== null).map(([name, value]) => [name, String(value)]);
