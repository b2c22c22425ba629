// Long polls. Each says what it has seen already, so a lost reply or a restarted server loses nothing.
import { LONGEST_BACKOFF_SECONDS, backOff, pause } from "./connection.js";
import { ApiError, refused } from "./http.js";
import { call, exchange, me } from "./session.js";

/** A poll whose connection has died unnoticed is given up 10 seconds later, within a clock's grace of 45 after an outage. */
const WAIT_SECONDS = 25;
const NAMES_SECONDS = 10;

/**
 * Repeats work that a screen needs and that no button would start again, until it succeeds, its subject is gone, or the
 * player is banned.
 * @template T
 * @param {() => Promise<T>} work
 * @param {AbortSignal} signal
 * @returns {Promise<T>}
 */
export async function persist(work, signal) {
  for (let seconds = 0.5; ; seconds = Math.min(2 * seconds, LONGEST_BACKOFF_SECONDS)) {
    signal.throwIfAborted();
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof ApiError) || refused(error, "not_found", "banned")) throw error;
    }
    await backOff(seconds);
  }
}

/**
 * Whether a game is a rematch that was aborted before its start. The next is asked for on its id.
 * @param {Game} game
 */
export const fellThrough = (game) => game.status === "aborted" && game.started_at === null && game.rematch_of_id !== null;

/**
 * Whether a game can have another event. The last of one that can have a rematch is the offer of it.
 * @param {Game} game
 */
const mayChange = (game) => !game.finished_at || (!game.rematch_game_id && (fellThrough(game) || (game.started_at !== null && !game.imported)));

/**
 * Yields the game each time that it changes, with the events that led there. They are null if the server has lost
 * the version that was known here, as after a restore from a backup.
 * @param {Game} game
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<{game: Game, events: GameEvent[] | null}>}
 */
export async function* followGame(game, signal) {
  while (mayChange(game)) {
    const known = game;
    const news = await persist(() => newsOf(known, signal), signal);
    game = news.game;
    // A new name comes without an event.
    if (JSON.stringify(game) !== JSON.stringify(known)) yield news;
  }
}

/** @type {(known: Game, signal: AbortSignal) => Promise<{game: Game, events: GameEvent[] | null}>} */
async function newsOf({ id, version }, signal) {
  /** @type {GameEvent[]} */
  const events = [];
  try {
    for (let after = version; ; ) {
      const page = await call("GET /v1/games/{id}/events", { path: { id }, query: { after, wait: WAIT_SECONDS }, signal });
      events.push(...page.events);
      after = events.at(-1)?.version ?? after;
      if (after >= page.game.version) return { game: page.game, events };
    }
  } catch (error) {
    if (!refused(error, "invalid_request")) throw error;
    const game = await call("GET /v1/games/{id}", { path: { id }, signal });
    if (game.version === version) throw error; // the version was not the trouble
    return { game, events: null };
  }
}

/**
 * Yields a game that is over each time that a player's name changes, as when they delete their account. That is no event.
 * It asks only while the page is on show, and holds no connection, as many replays may be open.
 * @param {() => Game} shown
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Game>}
 */
export async function* followNames(shown, signal) {
  /** @param {Game} game */
  const players = ({ seats }) => JSON.stringify(seats.map(({ player, label }) => [player, label]));
  for (;;) {
    await pause(NAMES_SECONDS);
    signal.throwIfAborted();
    if (document.hidden || !shown().finished_at) continue;
    const game = await persist(() => call("GET /v1/games/{id}", { path: { id: shown().id }, signal }), signal);
    if (players(game) !== players(shown())) yield game;
  }
}

/**
 * Yields the player's unfinished games, at once and then whenever they change.
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Inbox>}
 */
export async function* followInbox(signal) {
  /** @type {{"If-None-Match"?: string}} */
  let header = {};
  while (me()) {
    const reply = await persist(() => exchange("GET /v1/me/inbox", { query: { wait: WAIT_SECONDS }, header, signal }), signal);
    header = { "If-None-Match": reply.headers.get("ETag") ?? "" };
    if (reply.status === 200) yield reply.data;
  }
}
