// Long polls. Each says what it has seen already, so a lost reply or a restarted server loses nothing.
import { WAIT_SECONDS } from "./http.js";
import { call, me } from "./session.js";

/**
 * Yields what has happened since a game was read, and the game after it, until nothing more can happen.
 * @param {Game} game
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<{events: GameEvent[], game: Game}>}
 */
export async function* followGame(game, signal) {
  let after = game.version;
  /** @type {GameEvent[]} */
  let events = [];
  while (after < game.version || (game.status !== "aborted" && !game.rematch_game_id)) {
    /** @type {{data: EventPage}} */
    const { data } = await call("GET", `/v1/games/${game.id}/events?after=${after}&wait=${WAIT_SECONDS}`, { signal });
    game = data.game;
    events.push(...data.events);
    after = events.at(-1)?.version ?? after;
    // The game may be ahead of one page of events. It is shown only when they have caught up.
    if (events.length > 0 && after === game.version) {
      yield { events, game };
      events = [];
    }
  }
}

/**
 * Yields the player's unfinished games, at once and then whenever they change.
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Inbox>}
 */
export async function* followInbox(signal) {
  /** @type {Record<string, string>} */
  let headers = {};
  while (me()) {
    const reply = await call("GET", `/v1/me/inbox?wait=${WAIT_SECONDS}`, { headers, signal });
    headers = { "If-None-Match": reply.headers.get("ETag") ?? "" };
    if (reply.status === 200) yield reply.data;
  }
}
