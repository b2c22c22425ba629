// What the viewer can do in a game, besides moving. None of these draws anything: the game's events do.
import { fellThrough } from "../api/follow.js";
import { leaveGame } from "../api/leave.js";
import { call, isMine } from "../api/session.js";
import { deleteButton } from "../records/delete.js";
import { mayReview, requestReview } from "../review/job.js";
import { button, copyLink, linkButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { ask } from "../ui/notices.js";
import { go } from "../ui/router.js";
import { subject } from "../words/games.js";
import { t } from "../words/language.js";
import { drawButton, undoButton } from "./offers.js";
import { tournamentLink } from "./table.js";
import { isInvitedTo, waitingActions } from "./waiting.js";

/** @import { GameState } from "./state.js" */

/** @typedef {HTMLElement | false | null | undefined} Action */

/**
 * Whether an active game can still end without a result: it is no tournament's, some seat has yet to move, and none is out or home.
 * @param {Game} game
 */
export const mayCallOff = ({ ply, seats, tournament }) => !tournament && ply < seats.length && seats.every(({ state }) => state === "playing");

/** @type {(state: GameState, signal: AbortSignal) => Action[]} */
export function gameActions(state, signal) {
  if (state.game.status === "waiting") return waitingActions(state, signal);
  return state.game.status === "active" ? playActions(state, signal) : endActions(state, signal);
}

/** @type {(state: GameState, signal: AbortSignal) => Action[]} */
function playActions(state, signal) {
  const { game, mover, racer } = state;
  const done = game.seats.some(isMine) && !racer;
  return [
    racer && !game.rated && button(t.actions.hint, () => state.askForHint(), { symbol: "hint", disabled: !mover || state.pending !== null }),
    undoButton(state, signal),
    linkButton(t.actions.moves, `#/replay/${game.id}?ply=${game.ply}&version=${game.version}`, { symbol: "history" }),
    game.visibility !== "private" && button(t.actions.share, () => copyLink(`#/game/${game.id}`), { symbol: "link" }),
    tournamentLink(game),
    drawButton(state, signal),
    racer && (mayCallOff(game)
      ? button(t.actions.callOff, () => confirmCallingOff(game), { symbol: "close" })
      : button(t.actions.resign, () => confirmResignation(state), { symbol: "flag" })),
    done && button(t.actions.leave, () => confirmLeaving(game, signal), { symbol: "door" }),
  ];
}

/** @type {(state: GameState, signal: AbortSignal) => Action[]} */
function endActions(state, signal) {
  const { game, rematch } = state;
  const latest = rematch ?? game;
  const unanswered = latest.seats.some(isMine) && latest.rematch_game_id === null && !game.seats.some(({ player }) => player?.deleted);
  const offered = rematch !== null && isInvitedTo(rematch);
  /** @param {string} label */
  const playAgain = (label) => button(label, () => askForRematch(state, signal), { symbol: "again", look: "primary" });
  return [
    tournamentLink(game, "primary"),
    unanswered && !rematch && game.started_at !== null && !game.tournament && playAgain(t.rematch.ask),
    unanswered && fellThrough(latest) && playAgain(t.rematch.askAgain),
    offered && playAgain(t.rematch.accept),
    offered && button(t.actions.decline, () => leaveGame((state.rematch ?? rematch).id)),
    rematch && !offered && !fellThrough(rematch) && linkButton(t.rematch.open, `#/game/${rematch.id}`, { symbol: "again" }),
    game.ply > 0 && linkButton(t.actions.replay, `#/replay/${game.id}`, { symbol: "history" }),
    mayReview(game) && button(t.review.title, () => openReview(game, signal), { symbol: "chart" }),
    linkButton(t.actions.newGame, "#/new"),
    deleteButton(game, signal),
  ];
}

/**
 * Asking and accepting are one call, on the last game that is over. So two who ask at once end up in the same game.
 * @type {(state: GameState, signal: AbortSignal) => Promise<void>}
 */
async function askForRematch({ game, rematch }, signal) {
  const id = (rematch && fellThrough(rematch) ? rematch.id : rematch?.rematch_of_id) ?? game.id;
  go(`#/game/${(await call("POST /v1/games/{id}/rematch", { path: { id }, signal })).id}`, signal);
}

/** @type {(game: Game, signal: AbortSignal) => Promise<void>} */
async function openReview({ id }, signal) {
  await requestReview(id, signal);
  go(`#/replay/${id}`, signal);
}

/** @param {Game} game */
async function confirmCallingOff({ id }) {
  if (!await ask(t.actions.askCallOff, h("p", {}, t.actions.callOffHelp), t.actions.callOff)) return;
  await call("POST /v1/games/{id}/abort", { path: { id } });
}

/** @type {(game: Game, signal: AbortSignal) => Promise<void>} */
async function confirmLeaving(game, signal) {
  if (!await ask(t.actions.askLeave, h("p", {}, t.actions.leaveHelp), t.actions.leave)) return;
  await leaveGame(game.id);
  go("#/", signal);
}

/** @param {GameState} state */
async function confirmResignation({ game, racer: seat }) {
  if (!seat) return;
  const warning = h("p", {}, seat.team === null ? t.actions.cannotBeUndone : t.actions.teamIsOut);
  if (!await ask(t.actions.askResign(subject(game, seat)), warning, t.actions.resign)) return;
  await call("POST /v1/games/{id}/resign", { path: { id: game.id }, body: { seat: seat.seat } });
}
