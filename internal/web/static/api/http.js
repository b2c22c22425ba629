// Sends a request, and repeats it unchanged until the server gives a definite answer.
import { pause, reconnected } from "./connection.js";

/**
 * @typedef {object} Options
 * @property {string} [token]
 * @property {object} [body]
 * @property {Record<string, string>} [headers]
 * @property {AbortSignal} [signal] Ends the request and its repeats.
 */

/** How long a long poll asks the server to wait. */
export const WAIT_SECONDS = 25;
const REPLY_SECONDS = 10;
const MOST_SERVER_ERRORS = 3;

/** A refusal. Branch on its `code`. */
export class ApiError extends Error {
  /** @param {Pick<Problem, "code" | "detail">} problem */
  constructor(problem) {
    super(problem.detail);
    this.code = problem.code;
  }
}

/** @param {string} path */
const isPoll = (path) => path.includes("wait=");

let clockOffset = 0;

/** The time by the server's clock, which is the one that deadlines go by. */
export const serverNow = () => Date.now() + clockOffset;

/**
 * A repeat does no harm if each move has its `ply`, and each new game an Idempotency-Key.
 * @param {string} method
 * @param {string} path
 * @param {Options} [options]
 * @throws {ApiError}
 */
export async function send(method, path, options = {}) {
  for (let backoff = 0.25, serverErrors = 0; ; backoff = Math.min(2 * backoff, 8)) {
    const reply = await attempt(method, path, options).catch(() => null);
    options.signal?.throwIfAborted();
    if (reply && reply.status < 400) return reply;

    const unreachable = !reply || reply.status > 500;
    // Someone who waits is told of a lasting server error; a poll, which nobody waits for, outlasts it.
    const passing = unreachable || reply.status === 429 ||
      (reply.status === 500 && (isPoll(path) || ++serverErrors < MOST_SERVER_ERRORS));
    if (!passing) throw new ApiError(reply.data ?? { code: "unknown", detail: `The server answered ${reply.status}.` });

    const seconds = Number(reply?.headers.get("Retry-After")) || backoff;
    await Promise.all([pause(seconds * (1 + Math.random() / 2)), unreachable && reconnected()]);
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {Options} options
 */
async function attempt(method, path, { token, body, headers, signal }) {
  // A dead connection reports nothing, so silence counts as failure.
  const timeout = AbortSignal.timeout(1000 * (REPLY_SECONDS + (isPoll(path) ? WAIT_SECONDS : 0)));
  const reply = await fetch(path, {
    method,
    headers: {
      ...headers,
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(body && { "Content-Type": "application/json" }),
    },
    body: body && JSON.stringify(body),
    signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
  });
  const serverTime = Number(reply.headers.get("Server-Time-Ms"));
  if (serverTime) clockOffset = serverTime - Date.now();
  const isJSON = reply.status !== 304 && reply.headers.get("Content-Type")?.includes("json");
  return { status: reply.status, headers: reply.headers, data: isJSON ? await reply.json() : null };
}
