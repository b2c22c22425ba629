// The client. docs/frontend.md is its manual, and types.ts its reference.
import { isAbort } from "./errors.js";
import { createGames } from "./games.js";
import { createHttp } from "./http.js";
import { createLifetime } from "./lifetime.js";
import { timeLeft } from "./live.js";
import { createSearch } from "./search.js";
import { openSession } from "./session.js";
import { createStorage } from "./storage.js";
import { createStore, readOnly } from "./store.js";
import { createSync } from "./sync.js";

export { ApiError, refused } from "./errors.js";

/** @import { Client, Options } from "./types.js" */
/** @import { AnyArguments } from "./http.js" */

/** A server that has never answered may be a wrong address, so only the first sign-in is not tried for ever. */
const CONNECT_SECONDS = 30;

/**
 * Resumes the stored session, which takes no network, or makes a guest. With neither a name nor a token, it can only look.
 * If it needs the server and gets no answer, it rejects after 30 seconds.
 * @param {string} url of the server, or "" for the page's own
 * @param {Options} options
 * @returns {Promise<Client>}
 */
export async function connect(url, { name, token, storage: backing, fetch, onError = (error) => globalThis.console?.warn(error) } = {}) {
  if (!/^(https?:\/\/[^/?#\s]+)?(\/[^?#\s]*)?$/.test(url)) throw new TypeError(`Give the server's address, such as http://127.0.0.1:8080, not ${url}.`);
  const base = url.replace(/\/+$/, "");
  const life = createLifetime();
  /** @param {unknown} error */
  const report = (error) => void (isAbort(error) || onError(error));
  try {
    const [http, storage] = [createHttp(life, base, fetch), createStorage(life, base, backing)];
    const account = await openSession(life, http, storage, name, report);
    await life.run((signal) => Promise.race([account.begin(token, signal), life.pause(CONNECT_SECONDS, signal).then(() => {
      throw new Error(`No answer from ${url}. Check the address, the network, and the server's --cors-origins.`);
    })]));

    const games = createGames(life, http, storage, account, (always) => sync.resync(always), report);
    const search = createSearch(life, storage, account, games, report);
    const sync = createSync(life, storage, account, games, search, report);
    const connection = createStore({ online: http.online.get(), loaded: false });
    for (const store of [http.online, sync.loaded]) store.subscribe(() => connection.set({ online: http.online.get(), loaded: sync.loaded.get() }));
    await games.outbox.resume();
    await search.load();
    sync.start();

    /** @type {(endpoint: string, args?: AnyArguments) => Promise<any>} */
    const request = async (endpoint, args) => {
      const reply = await account.request(endpoint, args);
      games.notice(reply.data);
      return reply;
    };
    /** @type {(endpoint: string, args?: AnyArguments) => Promise<any>} */
    const api = async (endpoint, args) => (await request(endpoint, args)).data;
    /** @type {(endpoint: string, args: AnyArguments) => ReturnType<Client["game"]>} */
    const open = async (endpoint, args) => games.open(await api(endpoint, args));

    return {
      api: /** @type {Client["api"]} */ (api),
      request: /** @type {Client["request"]} */ (request),
      session: readOnly(account.store),
      connection: readOnly(connection),
      games: readOnly(games.list),
      messages: readOnly(games.messages),
      tournaments: readOnly(sync.tournaments),
      friends: readOnly(sync.friends),
      presence: readOnly(sync.presence),
      search: readOnly(search.store),
      game: async (id, { signal } = {}) => games.reopen(id) ?? open("GET /v1/games/{id}", { path: { id }, signal }),
      createGame: (body, { signal } = {}) => open("POST /v1/games", { body, signal }),
      joinGame: (id, body = {}, { signal } = {}) => open("POST /v1/games/{id}/join", { path: { id }, body, signal }),
      findGame: (body = {}, { signal } = {}) => (body.expires_in ? open("POST /v1/matchmaking", { body, signal }) : search.start(body, "", signal)),
      waitInGame: (id, { signal } = {}) => search.start(null, id, signal),
      stopSearch: search.stop,
      ...account.methods,
      now: http.now,
      timeLeft: (game, seat) => timeLeft(game, seat, http.clockTime()),
      close: life.close,
    };
  } catch (error) {
    life.close();
    throw error;
  }
}
