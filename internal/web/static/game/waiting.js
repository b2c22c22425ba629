// What the viewer is told, and can do, while a game waits for its players.
import { leaveGame } from "../api/leave.js";
import { call, isMine, me } from "../api/session.js";
import { currentSearch, stopSearch, waitInGame } from "../search/search.js";
import { addressOf, button, copyLink, field, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { ask } from "../ui/notices.js";
import { go } from "../ui/router.js";
import { isSearch, playerName } from "../words/games.js";
import { t } from "../words/language.js";

/** @import { Action } from "./actions.js" */
/** @import { GameState } from "./state.js" */

/** A clock that starts with less than this is for players who stay at the board. */
const LIVE_SECONDS = 3600;

/** @param {Game} game */
export const isInvitedTo = (game) => game.status === "waiting" && game.seats.some((seat) => isMine(seat) && seat.state === "invited");

/** @param {Game} game */
export const hasOpenSeat = (game) => game.seats.some(({ state }) => state === "open");

/**
 * The creator, if they have a seat. Someone who is only searching hosts nothing.
 * @param {Game} game
 */
export const hostOf = (game) => game.seats.find((seat) => seat.player?.id === game.creator_id && !seat.held_until)?.player;

/** @param {Game} game */
export function waitingText(game) {
  if (isSearch(game)) return currentSearch()?.game === game.id ? t.search.lead : t.search.elsewhere;
  if (game.seats.some(isMine) && !isInvitedTo(game)) return t.game.startsWhenFull;
  if (!isInvitedTo(game) && !hasOpenSeat(game)) return t.game.noSeat;
  const [host, prospect] = [hostOf(game), isInvitedTo(game) ? t.game.seatKept : t.game.takeASeat];
  return t.common.sentences(host ? [t.game.hostedBy(playerName(host)), prospect] : [prospect]);
}

/** @type {(state: GameState, signal: AbortSignal) => Action[]} */
export function waitingActions(state, signal) {
  const { game } = state;
  const { id } = game;
  const join = button(t.actions.join, () => takeSeat(game, signal), { look: "primary" });
  if (isInvitedTo(game)) return [join, button(t.actions.decline, () => leaveForHome(id, signal))];
  if (!game.seats.some(isMine)) return [hasOpenSeat(game) && join];

  const fill = hasOpenSeat(game) && !game.rated && button(t.fill.action, () => fillWithBots(id, signal), { symbol: "bot" });
  if (isSearch(game)) {
    const alone = game.seats.every((seat) => !seat.player || isMine(seat));
    return [alone && fill, button(t.search.stop, () => leaveForHome(id, signal), { symbol: "close" })];
  }
  const hosting = game.creator_id === me()?.id;
  return [
    ...hasOpenSeat(game) ? linkActions(state, hosting, signal) : [],
    hosting && fill,
    button(hosting ? t.actions.callOff : t.actions.leave, () => leaveForHome(id, signal)),
  ];
}

/**
 * Strangers who meet for a live game expect each other to be there, so that seat is held only while a tab is open.
 * @type {(game: Game, signal: AbortSignal) => Promise<unknown>}
 */
function takeSeat(game, signal) {
  const { id, clock, seats, visibility } = game;
  const seconds = clock?.turn_seconds ?? clock?.initial_seconds ?? Infinity;
  const live = seconds < LIVE_SECONDS || seats.some(({ held_until }) => held_until);
  const stranger = visibility === "public" && !isInvitedTo(game);
  return live && stranger ? waitInGame(id, signal) : call("POST /v1/games/{id}/join", { path: { id }, signal });
}

/**
 * A private game's code is known only to the device that was given it.
 * @type {(state: GameState, hosting: boolean, signal: AbortSignal) => Action[]}
 */
function linkActions(state, hosting, signal) {
  if (state.game.visibility === "private" && state.game.join_code === null) {
    return [hosting && button(t.actions.newLink, () => replaceLink(state, signal), { symbol: "link", look: "primary" })];
  }
  const link = h("input", { class: "invite", readonly: true, value: addressOf(inviteRoute(state.game)), "aria-label": t.actions.inviteLink });
  link.addEventListener("focus", () => link.select());
  return [link, button(t.actions.copyInviteLink, () => copyLink(inviteRoute(state.game)), { symbol: "link", look: "primary" })];
}

/** @param {Game} game */
const inviteRoute = ({ id, join_code: code }) => (code ? `#/join/${id}?code=${encodeURIComponent(code)}` : `#/game/${id}`);

/** @type {(state: GameState, signal: AbortSignal) => Promise<void>} */
async function replaceLink(state, signal) {
  if (!await ask(t.actions.askNewLink, h("p", {}, t.actions.newLinkHelp), t.actions.newLink)) return;
  state.setJoinCode((await call("POST /v1/games/{id}/join-code", { path: { id: state.game.id }, signal })).join_code);
}

/** @type {(id: string, signal: AbortSignal) => Promise<void>} */
async function fillWithBots(id, signal) {
  const level = select("level", t.botLevels.map((title, i) => [String(i + 1), title]), "2");
  if (!await ask(t.fill.ask, field(t.setup.level, level), t.fill.agree)) return;
  await call("POST /v1/games/{id}/fill", { path: { id }, body: { level: Number(level.value) }, signal });
}

/** @type {(id: string, signal: AbortSignal) => Promise<void>} */
function leaveForHome(id, signal) {
  go("#/", signal); // first, because a private game vanishes for someone who has left it
  return currentSearch()?.game === id ? stopSearch() : leaveGame(id);
}
