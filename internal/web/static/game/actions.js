// What the viewer can do in a game, besides moving. None of these draws anything: the game's events do.
import { idempotencyKey, refused } from "../api/http.js";
import { call, isMine, me } from "../api/session.js";
import { addressOf, button, copyLink, linkButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { ask } from "../ui/notices.js";
import { go } from "../ui/router.js";
import { subject } from "../words/games.js";
import { t } from "../words/language.js";

/** @import { GameState } from "./state.js" */

/** @typedef {HTMLElement | false | null | undefined} Action */

/** @param {Game} game */
export const isInvitedTo = (game) => game.status === "waiting" && game.seats.some((seat) => isMine(seat) && seat.state === "invited");

/** @type {(state: GameState, signal: AbortSignal) => Action[]} */
export function gameActions(state, signal) {
  if (state.game.status === "waiting") return lobbyActions(state.game, signal);
  return state.game.status === "active" ? playActions(state, signal) : endActions(state, signal);
}

/** @type {(game: Game, signal: AbortSignal) => Action[]} */
function lobbyActions(game, signal) {
  const { id, join_code: code } = game;
  const open = game.seats.some(({ state }) => state === "open");
  const join = button(t.actions.join, () => call("POST /v1/games/{id}/join", { path: { id }, signal }), { look: "primary" });
  if (isInvitedTo(game)) return [join, button(t.actions.decline, () => leaveForHome(game, signal))];
  if (!game.seats.some(isMine)) return [open && join];

  const route = code ? `#/join/${id}?code=${encodeURIComponent(code)}` : `#/game/${id}`;
  const shareable = open && (game.visibility !== "private" || code !== null);
  const link = h("input", { class: "invite", readonly: true, value: addressOf(route), "aria-label": t.actions.inviteLink });
  link.addEventListener("focus", () => link.select());
  return [
    shareable && link,
    shareable && button(t.actions.copyInviteLink, () => copyLink(route), { symbol: "link", look: "primary" }),
    button(game.creator_id === me()?.id ? t.actions.callOff : t.actions.leave, () => leaveForHome(game, signal)),
  ];
}

/** @type {(state: GameState, signal: AbortSignal) => Action[]} */
function playActions(state, signal) {
  const { game, mover, racer } = state;
  const done = game.seats.some(isMine) && !racer;
  return [
    racer && !game.rated && button(t.actions.hint, () => state.askForHint(), { symbol: "hint", disabled: !mover || state.pending !== null }),
    linkButton(t.actions.moves, `#/replay/${game.id}?ply=${game.ply}&version=${game.version}`, { symbol: "history" }),
    game.visibility !== "private" && button(t.actions.share, () => copyLink(`#/game/${game.id}`), { symbol: "link" }),
    racer && button(t.actions.resign, () => confirmResignation(state), { symbol: "flag" }),
    done && button(t.actions.leave, () => confirmLeaving(game, signal), { symbol: "door" }),
  ];
}

/** @type {(state: GameState, signal: AbortSignal) => Action[]} */
function endActions({ game, rematch }, signal) {
  const { id } = game;
  const playAgain = async () => go(`#/game/${(await call("POST /v1/games/{id}/rematch", { path: { id }, signal })).id}`, signal);
  const mayAsk = game.seats.some(isMine) && game.started_at !== null && game.rematch_game_id === null;
  const offered = rematch !== null && isInvitedTo(rematch);
  const fellThrough = rematch?.status === "aborted" || (game.rematch_of_id !== null && game.started_at === null);
  return [
    (mayAsk || offered) && button(offered ? t.rematch.accept : t.rematch.ask, playAgain, { symbol: "again", look: "primary" }),
    fellThrough && game.seats.some(isMine) && button(t.rematch.askAgain, () => inviteAgain(game, signal), { symbol: "again", look: "primary" }),
    offered && button(t.actions.decline, () => leave(rematch)),
    rematch && !offered && rematch.status !== "aborted" && linkButton(t.rematch.open, `#/game/${rematch.id}`, { symbol: "again" }),
    game.ply > 0 && linkButton(t.actions.replay, `#/replay/${id}`, { symbol: "history" }),
    linkButton(t.actions.newGame, "#/new"),
  ];
}

/**
 * A game has only one rematch. Once that is called off, a new game with the same settings and people stands in for it.
 * @type {(game: Game, signal: AbortSignal) => Promise<void>}
 */
async function inviteAgain({ rules, clock, rated, visibility, start_position, seats }, signal) {
  const body = /** @type {NewGame} */ ({ rules, clock: clock ?? undefined, rated, visibility, start_position, seats: seats.map(sameSeat) });
  go(`#/game/${(await call("POST /v1/games", { body, header: idempotencyKey(), signal })).id}`, signal);
}

/** @type {(seat: Seat) => NewSeat} */
function sameSeat(seat) {
  const colors = /** @type {NewSeat["colors"]} */ (seat.sets.every(({ color }) => color) ? seat.sets.map(({ color }) => color) : undefined);
  const label = seat.label ?? undefined;
  if (isMine(seat)) return { kind: "me", label, colors };
  if (seat.bot_level) return { kind: "bot", level: seat.bot_level, label, colors };
  return seat.player && !seat.player.deleted ? { kind: "invite", player_id: seat.player.id, colors } : { kind: "open" };
}

/** @type {(game: Game, signal: AbortSignal) => Promise<void>} */
function leaveForHome(game, signal) {
  go("#/", signal); // first, because a private game vanishes for someone who has left it
  return leave(game);
}

/** @param {Game} game */
async function leave({ id }) {
  await call("POST /v1/games/{id}/leave", { path: { id } }).catch((error) => {
    // That is how a repeat is answered, when the first try worked and its reply was lost.
    if (!refused(error, "forbidden", "not_found")) throw error;
  });
}

/** @type {(game: Game, signal: AbortSignal) => Promise<void>} */
async function confirmLeaving(game, signal) {
  if (!await ask(t.actions.askLeave, h("p", {}, t.actions.leaveHelp), t.actions.leave)) return;
  await leave(game);
  go("#/", signal);
}

/** @param {GameState} state */
async function confirmResignation({ game, racer: seat }) {
  if (!seat) return;
  const warning = h("p", {}, seat.team === null ? t.actions.cannotBeUndone : t.actions.teamIsOut);
  if (!await ask(t.actions.askResign(subject(game, seat)), warning, t.actions.resign)) return;
  await call("POST /v1/games/{id}/resign", { path: { id: game.id }, body: { seat: seat.seat } });
}
