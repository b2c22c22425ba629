// Sends a request, and repeats it unchanged until the server gives a definite answer.
import { LONGEST_BACKOFF_SECONDS, backOff, checkAlive, connection, reconnected } from "./connection.js";

/**
 * What the arguments of all endpoints have in common.
 * @typedef {object} AnyArguments
 * @property {Record<string, string | number>} [path]
 * @property {Record<string, string | number | boolean | undefined>} [query]
 * @property {Record<string, string>} [header]
 * @property {unknown} [body]
 * @property {AbortSignal} [signal]
 */

const REPLY_SECONDS = 10;
const MOST_SERVER_ERRORS = 3;
/** A request that is told to wait longer than this, as at a daily limit, fails instead. */
const LONGEST_WAIT_SECONDS = 60;
/** How long a request, and a long poll, may be silent before the server is checked. */
const SILENT_SECONDS = { request: 1.5, poll: 4 };

/** A refusal. Its `detail` is for developers; words/problems.js words it for users. */
export class ApiError extends Error {
  /**
   * @param {Partial<Problem>} problem
   * @param {Endpoint} endpoint
   * @param {number} retrySeconds how long to wait, if waiting can help
   */
  constructor(problem, endpoint, retrySeconds) {
    super(problem.detail);
    this.problem = problem;
    this.endpoint = endpoint;
    this.retrySeconds = retrySeconds;
    this.code = problem.code ?? "unknown";
  }
}

/**
 * Whether an error is a refusal with one of some codes.
 * @type {(error: unknown, ...codes: string[]) => boolean}
 */
export const refused = (error, ...codes) => error instanceof ApiError && codes.includes(error.code);

/** A header that makes a new game safe to repeat. Unlike crypto.randomUUID, this works over plain HTTP. */
export const idempotencyKey = () => ({ "Idempotency-Key": crypto.getRandomValues(new Uint32Array(4)).join("-") });

let clockOffset = 0;

/** The time by the server's clock, which is the one that deadlines go by. */
export const serverNow = () => Date.now() + clockOffset;

/**
 * A repeat does no harm if each move has its `ply` and `version`, and each new game an Idempotency-Key.
 * @template {Endpoint} E
 * @param {E} endpoint
 * @param {Arguments<E>} args
 * @param {string} [token]
 * @returns {Promise<{status: number, headers: Headers, data: Result<E>}>}
 * @throws {ApiError}
 */
export async function send(endpoint, args, token) {
  for (let seconds = 0.25, serverErrors = 0; ; seconds = Math.min(2 * seconds, LONGEST_BACKOFF_SECONDS)) {
    args.signal?.throwIfAborted();
    const reply = await attempt(endpoint, /** @type {AnyArguments} */ (args), token).catch(() => null);
    args.signal?.throwIfAborted();
    if (reply && reply.status < 400) return reply;

    const unreachable = !reply || reply.status > 500;
    // A password is never tried again unasked, since each try counts against the account.
    const passing = unreachable || (reply.status === 429 && endpoint !== "POST /v1/tokens") || (reply.status === 500 && ++serverErrors < MOST_SERVER_ERRORS);
    const wait = Number(reply?.headers.get("Retry-After")) || seconds;
    if (reply && (!passing || wait > LONGEST_WAIT_SECONDS)) throw new ApiError(reply.data?.code ? reply.data : { status: reply.status }, endpoint, wait);
    await Promise.all([backOff(wait), unreachable && reconnected()]);
  }
}

/**
 * @param {string} endpoint
 * @param {AnyArguments} args
 * @param {string | undefined} token
 */
async function attempt(endpoint, { path = {}, query = {}, header, body, signal }, token) {
  const [method, template] = endpoint.split(" ");
  const url = new URL(template.replace(/{(\w+)}/g, (_, name) => encodeURIComponent(path[name])), location.origin);
  for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, String(value));
  const headers = new Headers(header);
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (body !== undefined) headers.set("Content-Type", typeof body === "string" ? "text/plain; charset=utf-8" : "application/json");

  // A dead connection reports nothing, so silence counts as failure, and a read from before an outage is not waited for.
  const wait = Number(query.wait ?? 0);
  const request = new AbortController();
  const end = () => request.abort();
  const timeout = setTimeout(end, 1000 * (REPLY_SECONDS + wait));
  const watch = setInterval(() => document.hidden || checkAlive(), 1000 * SILENT_SECONDS[wait ? "poll" : "request"]);
  signal?.addEventListener("abort", end);
  if (method === "GET") connection.addEventListener("restored", end);
  try {
    const reply = await fetch(url, { method, headers, body: typeof body === "string" ? body : JSON.stringify(body), signal: request.signal });
    const serverTime = Number(reply.headers.get("Server-Time-Ms"));
    // A reply that the browser may have kept tells the time at which it was first sent.
    if (serverTime && !reply.headers.get("Cache-Control")?.includes("max-age")) clockOffset = serverTime - Date.now();
    const isJSON = reply.status !== 304 && reply.headers.get("Content-Type")?.includes("json");
    return { status: reply.status, headers: reply.headers, data: await (isJSON ? reply.json() : reply.text()) };
  } finally {
    clearTimeout(timeout);
    clearInterval(watch);
    signal?.removeEventListener("abort", end);
    connection.removeEventListener("restored", end);
  }
}
