// What the viewer can do in a game, besides moving. None of these draws anything: the game's events do.
import { client, isMine } from "../api/client.js";
import { compareButtons } from "../players/head-to-head.js";
import { deleteButton } from "../records/delete.js";
import { mayReview, requestReview } from "../review/job.js";
import { button, copyLink, linkButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { ask } from "../ui/notices.js";
import { go } from "../ui/router.js";
import { subject } from "../words/games.js";
import { t } from "../words/language.js";
import { drawButton } from "./offers.js";
import { fellThrough } from "./rematch.js";
import { tournamentLink } from "./table.js";
import { giveTimeButton } from "./time.js";
import { isInvitedTo, waitingActions } from "./waiting.js";

/** @typedef {HTMLElement | false | null | undefined} Action */

/**
 * What the buttons of a game's screen act on. A button outlives the state that it was drawn for, so it asks `live` when pressed.
 * @typedef {{live: LiveGame, rematch: Game | null, askForHint: () => Promise<void>, undoButton: () => Action, signal: AbortSignal}} Table
 */

/**
 * The seat that the user is to move for, if any.
 * @param {Game} game
 */
export const moverOf = (game) => game.seats.find((seat) => seat.seat === game.turn && isMine(seat));

/**
 * The user's seat that is still in the race: of several, the one to move.
 * @param {Game} game
 */
const racerOf = (game) => moverOf(game) ?? game.seats.find((seat) => seat.state === "playing" && isMine(seat));

/**
 * Whether an active game can still end without a result: it is no tournament's, some seat has yet to move, and none is out or home.
 * @param {Game} game
 */
export const mayCallOff = ({ ply, seats, tournament }) => !tournament && ply < seats.length && seats.every(({ state }) => state === "playing");

/** @type {(table: Table) => Action[]} */
export function gameActions(table) {
  const { status } = table.live.get().game;
  if (status === "waiting") return waitingActions(table.live, table.signal);
  return status === "active" ? playActions(table) : endActions(table);
}

/** @type {(table: Table) => Action[]} */
function playActions({ live, askForHint, undoButton, signal }) {
  const { game, myTurn } = live.get();
  const racer = racerOf(game);
  const done = game.seats.some(isMine) && !racer;
  return [
    racer && !game.rated && button(t.actions.hint, askForHint, { symbol: "hint", disabled: !myTurn }),
    racer && undoButton(),
    linkButton(t.actions.moves, `#/replay/${game.id}?ply=${game.ply}&version=${game.version}`, { symbol: "history" }),
    game.visibility !== "private" && button(t.actions.share, () => copyLink(`#/game/${game.id}`), { symbol: "link" }),
    tournamentLink(game),
    drawButton(live),
    giveTimeButton(live),
    racer && (mayCallOff(game)
      ? button(t.actions.callOff, () => confirmCallingOff(live), { symbol: "close" })
      : button(t.actions.resign, () => confirmResignation(live), { symbol: "flag" })),
    done && button(t.actions.leave, () => confirmLeaving(live, signal), { symbol: "door" }),
  ];
}

/** @type {(table: Table) => Action[]} */
function endActions({ live, rematch, signal }) {
  const { game } = live.get();
  const latest = rematch ?? game;
  const unanswered = latest.seats.some(isMine) && latest.rematch_game_id === null && !game.seats.some(({ player }) => player?.deleted);
  const offered = rematch !== null && isInvitedTo(rematch);
  // Asking and accepting are one call, on the last game that is over. So two who ask at once end up in the same game.
  const over = (rematch && fellThrough(rematch) ? rematch.id : rematch?.rematch_of_id) ?? game.id;
  /** @param {string} label */
  const playAgain = (label) => button(label, () => askForRematch(over, signal), { symbol: "again", look: "primary", about: over });
  return [
    tournamentLink(game, "primary"),
    unanswered && !rematch && game.started_at !== null && !game.tournament && playAgain(t.rematch.ask),
    unanswered && fellThrough(latest) && playAgain(t.rematch.askAgain),
    offered && playAgain(t.rematch.accept),
    offered && button(t.actions.decline, async () => (await client.game(rematch.id)).leave(), { about: rematch.id }),
    rematch && !offered && !fellThrough(rematch) && linkButton(t.rematch.open, `#/game/${rematch.id}`, { symbol: "again" }),
    game.ply > 0 && linkButton(t.actions.replay, `#/replay/${game.id}`, { symbol: "history" }),
    mayReview(game) && button(t.review.title, () => openReview(game, signal), { symbol: "chart" }),
    ...compareButtons(game),
    linkButton(t.actions.newGame, "#/new"),
    deleteButton(game, signal),
  ];
}

/** @type {(id: string, signal: AbortSignal) => Promise<void>} */
async function askForRematch(id, signal) {
  const rematch = await (await client.game(id, { signal })).rematch();
  go(`#/game/${rematch.id}`, signal);
}

/** @type {(game: Game, signal: AbortSignal) => Promise<void>} */
async function openReview({ id }, signal) {
  await requestReview(id, signal);
  go(`#/replay/${id}`, signal);
}

/** @param {LiveGame} live */
async function confirmCallingOff(live) {
  if (!await ask(t.actions.askCallOff, h("p", {}, t.actions.callOffHelp), t.actions.callOff)) return;
  await live.abort();
}

/** @type {(live: LiveGame, signal: AbortSignal) => Promise<void>} */
async function confirmLeaving(live, signal) {
  if (!await ask(t.actions.askLeave, h("p", {}, t.actions.leaveHelp), t.actions.leave)) return;
  go("#/", signal); // first, because the game may vanish for someone who has left it
  await live.leave();
}

/** @param {LiveGame} live */
async function confirmResignation(live) {
  const { game } = live.get();
  const seat = racerOf(game);
  if (!seat) return;
  const warning = h("p", {}, seat.team === null ? t.actions.cannotBeUndone : t.actions.teamIsOut);
  if (!await ask(t.actions.askResign(subject(game, seat)), warning, t.actions.resign)) return;
  await live.resign(seat.seat);
}
