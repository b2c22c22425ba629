// The search for opponents, by matchmaking or from a seat in an open game.
// It belongs to the browser and not to a screen: it is stored, and every open tab keeps it up.
import { connection } from "../api/connection.js";
import { followGame, persist } from "../api/follow.js";
import { idempotencyKey, refused } from "../api/http.js";
import { leaveGame } from "../api/leave.js";
import { account, call, isMine, me } from "../api/session.js";
import { tellFailure } from "../ui/notices.js";
import { stored } from "../ui/storage.js";

/**
 * @typedef {object} Search
 * @property {string | undefined} player
 * @property {MatchRequest | null} request null for a seat in an open game
 * @property {string} game the id of the one in which the player has a seat
 * @property {number} version of that game, at the last renewal
 * @property {number} presentAt when a page last renewed the seat, or tried to
 * @property {boolean} started
 * @property {ReturnType<typeof idempotencyKey>} nextKey for asking again, so that all tabs get the same game
 */

const HOLD_SECONDS = 20;
/** Two renewals in a row can fail before the seat lapses. */
const RENEW_SECONDS = 6;
/** After a longer absence, the player may not want a game any more, so a lapsed seat ends the search. */
const LONGEST_ABSENCE_SECONDS = 120;

/** Fires "change" when the search does, and "lapsed" when it has ended for the player's absence. */
export const searches = new EventTarget();

/** @type {import("../ui/storage.js").Stored<Search>} */
const storage = stored("search");
/** @type {{key: string | undefined, stop: AbortController} | undefined} What this tab is keeping up. */
let kept;

export function currentSearch() {
  const search = storage.get();
  return search?.player === me()?.id ? search : null;
}

/** Takes up the search that an earlier page left, and any that another tab starts. */
export function resumeSearch() {
  storage.onChangeElsewhere(changed);
  account.addEventListener("switch", changed);
  connection.addEventListener("retry", () => {
    const search = currentSearch();
    if (search && !wasAway(search)) storage.set({ ...search, presentAt: Date.now() });
  });
  changed();
}

/** @param {Search} search */
const wasAway = ({ presentAt }) => Date.now() - presentAt > 1000 * LONGEST_ABSENCE_SECONDS;

/**
 * Takes the place of any other search.
 * @type {(request: MatchRequest, signal: AbortSignal) => Promise<Game>}
 */
export async function startSearch(request, signal) {
  await stopSearch();
  return takeSeat(request, idempotencyKey(), signal);
}

/**
 * Takes a seat in an open game, and holds it only while a tab is open, in place of any other search.
 * @type {(id: string, signal: AbortSignal) => Promise<void>}
 */
export async function waitInGame(id, signal) {
  await stopSearch();
  await joinGame(id, signal);
}

/** Gives up the seat. If the game has started first, this fails, and the player is called to it. */
export async function stopSearch() {
  const search = currentSearch();
  if (!search) return;
  forgetSearch();
  if (search.started) return;
  await leaveGame(search.game).catch((error) => {
    if (refused(error, "game_started")) save({ ...search, started: true });
    throw error;
  });
}

export const forgetSearch = () => save(null);

/** @param {Search | null} search */
function save(search) {
  storage.set(search);
  changed();
}

/** @param {Search | null} search */
const keyOf = (search) => search?.nextKey["Idempotency-Key"];

function changed() {
  const search = currentSearch();
  if (keyOf(search) !== kept?.key) {
    kept?.stop.abort();
    kept = { key: keyOf(search), stop: new AbortController() };
    if (search) keepUp(search, kept.stop.signal).catch(tellFailure);
  }
  searches.dispatchEvent(new Event("change"));
}

/** @type {(request: MatchRequest, header: Search["nextKey"], signal: AbortSignal) => Promise<Game>} */
async function takeSeat(request, header, signal) {
  const game = await call("POST /v1/matchmaking", { body: { ...request, expires_in: HOLD_SECONDS }, header, signal });
  begin(request, game);
  return game;
}

/** @type {(id: string, signal: AbortSignal) => Promise<void>} */
async function joinGame(id, signal) {
  begin(null, await call("POST /v1/games/{id}/join", { path: { id }, body: { expires_in: HOLD_SECONDS }, signal }));
}

/** @type {(request: Search["request"], game: Game) => void} */
const begin = (request, game) => save({ player: me()?.id, request, game: game.id, ...progress(game), nextKey: idempotencyKey() });

/** @param {Game} game */
const progress = ({ version, started_at }) => ({ version, presentAt: Date.now(), started: started_at !== null });

/** @type {(search: Search, signal: AbortSignal) => Promise<void>} */
async function keepUp(search, signal) {
  try {
    let game;
    do game = await persist(() => holdSeat(search, signal), signal);
    while (game?.status === "waiting");
    if (!game) return await askAgain(currentSearch() ?? search, signal);

    // Nobody is called to a game that is over.
    if (!game.finished_at) for await (const news of followGame(game, signal)) if (news.game.finished_at) break;
    forgetSearch();
  } catch (error) {
    if (!signal.aborted) forgetSearch();
    throw error;
  }
}

/**
 * Renews the seat, and returns the game once the next renewal is due, or null if the seat is gone.
 * A long poll does the waiting, because a background tab's timers may fire only once a minute, but its replies arrive at once.
 * @type {(search: Search, signal: AbortSignal) => Promise<Game | null>}
 */
async function holdSeat(search, signal) {
  const path = { id: search.game };
  const game = await call("POST /v1/games/{id}/renew", { path, signal }).catch((error) => {
    if (!refused(error, "seat_gone")) throw error;
    return null;
  });
  changed(); // another tab may have just ended the search, which must not be stored again
  signal.throwIfAborted();
  if (!game) return null;
  save({ ...search, ...progress(game) });

  const due = Date.now() + 1000 * RENEW_SECONDS;
  for (let latest = game; latest.status === "waiting" && latest.seats.some(isMine) && Date.now() < due; ) {
    const query = { after: latest.version, wait: Math.ceil((due - Date.now()) / 1000) };
    latest = (await call("GET /v1/games/{id}/events", { path, query, signal })).game;
  }
  return game;
}

/**
 * A seat is lost by a lapse or by another player's ending the game, and also by the player's own choice on another device.
 * @type {(search: Search, signal: AbortSignal) => Promise<void>}
 */
async function askAgain(search, signal) {
  const { player, request, game, version, nextKey } = search;
  const { events } = await call("GET /v1/games/{id}/events", { path: { id: game }, query: { after: version, wait: 0 }, signal });
  if (events.some((event) => event.type === "left" && event.player_id === player && !event.reason)) {
    forgetSearch();
  } else if (wasAway(search)) {
    forgetSearch();
    searches.dispatchEvent(new Event("lapsed"));
  } else {
    await (request ? takeSeat(request, nextKey, signal) : joinGame(game, signal));
  }
}
