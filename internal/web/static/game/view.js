// Draws a GameState. All of it shows the present at once, except the marbles, which Playback moves there.
import { isMine } from "../api/session.js";
import { Board, positionAfter } from "../board/board.js";
import { Picker } from "../board/picker.js";
import { viewpoint } from "../board/still.js";
import { gameSafetyTools } from "../safety/tools.js";
import { h, refill, setText, setTitle } from "../ui/dom.js";
import { dismissStaleQuestions, tellFailure, toast } from "../ui/notices.js";
import { endingText, headline, moveText, subject } from "../words/games.js";
import { lookUp, t } from "../words/language.js";
import { gameActions, mayCallOff } from "./actions.js";
import { runningClock } from "./clock.js";
import { offerPanel, outcomeText } from "./offers.js";
import { Playback } from "./playback.js";
import { drawSeats, seatList } from "./seats.js";
import { chipList, drawSettings, statusHeader, tools } from "./table.js";
import { isInvitedTo, waitingText } from "./waiting.js";

/** @import { GameState, Step } from "./state.js" */

/**
 * @param {GameState} state
 * @param {Hole[]} holes
 * @param {AbortSignal} signal
 */
export function gameView(state, holes, signal) {
  const board = new Board(holes);
  const playback = new Playback(board, drawBoard);
  const picker = new Picker(board, { play, touch, refuse });
  const [status, seats, chips, actions] = [statusHeader(), seatList(), chipList(), h("div", { class: "actions" })];
  const offer = offerPanel(state, signal);
  const safety = gameSafetyTools(() => state.game, signal);
  const element = h("div", { class: "table live" },
    status.element, h("div", { class: "stage" }, board.element), offer.element, seats, actions, chips, tools(state.game.id, board, signal, safety.buttons));

  let facing = viewpoint(state.game);
  /** @type {LegalMove | null} */
  let shownHint = null;
  let shownStanding = standing(state.game);

  /** @param {Step[]} steps */
  function draw(steps) {
    const { game, pending, hint } = state;
    playback.add(steps, Boolean(state.mover) && !pending);
    for (const step of steps) if ("out" in step) toast(t.game.isOut(subject(game, game.seats[step.out])));
    picker.offer(state.moves);
    if (hint && hint !== shownHint) picker.suggest(hint);
    shownHint = hint;
    if (standing(game) !== shownStanding) dismissStaleQuestions();
    shownStanding = standing(game);

    const heading = pending ? t.game.moving : headline(game);
    setTitle(heading);
    setText(status.title, heading);
    refill(status.clock, state.mover && runningClock(game));
    setText(status.detail, situation(state));
    offer.draw();
    safety.draw();
    drawSeats(seats, game);
    drawSettings(chips, game);
    refill(actions, ...gameActions(state, signal));
    Object.assign(element.dataset, { status: game.status, ply: game.ply });
  }

  function drawBoard() {
    const { game, pending } = state;
    // On a shared device, the board turns to each player in turn.
    facing = state.mover ?? (isMine(facing) ? facing : viewpoint(game));
    board.draw(pending ? positionAfter(game.position, pending, holes) : game.position, game.seats, facing);
    board.showTrail((pending ?? game.last_move)?.path);
    board.showTurn(game.seats.find(({ seat }) => seat === game.turn));
  }

  /** @type {(move: LegalMove, dropped: boolean) => void} */
  function play(move, dropped) {
    state.play(move).catch(tellFailure);
    if (dropped) playback.skip();
  }

  function touch() {
    if (state.moves.length > 0) playback.skip();
    setText(status.detail, situation(state));
  }

  /** @type {(hole: string, picked: string | null) => void} */
  function refuse(hole, picked) {
    const { game, mover, moves } = state;
    const corner = board.marbleIn(hole)?.dataset.corner;
    const owner = game.seats.find((seat) => seat.sets.some((set) => set.corner === corner));
    let reason;
    if (moves.length > 0 && owner) reason = owner === mover ? t.board.blocked : t.board.notYours;
    else if (picked) reason = t.board.unreachable;
    else if (game.status === "active" && owner?.state === "playing" && isMine(owner)) reason = mover && !state.pending ? t.common.loading : t.game.notYourTurn;
    if (!reason) return;
    setText(status.detail, reason);
    board.shake(hole);
  }

  return { element, draw };
}

/**
 * What a question about resigning, calling off or leaving takes for granted.
 * @param {Game} game
 */
const standing = (game) => [game.status, mayCallOff(game), ...game.seats.filter(isMine).map(({ state }) => state)].join();

/**
 * The line under the headline.
 * @param {GameState} state
 */
function situation({ game, pending, hint, mover, rematch, lastEvent }) {
  const { seats, last_move: last } = game;
  if (game.status === "waiting") return waitingText(game);
  if (game.turn === null) {
    const next = rematch && (isInvitedTo(rematch) ? t.rematch.offered : lookUp(t.rematch.states, rematch.status));
    return t.common.sentences(next ? [endingText(game), next] : [endingText(game)]);
  }
  if (pending) return moveText(pending);
  if (hint) return t.game.hinted(moveText(hint));
  const outcome = outcomeText(game, lastEvent);
  if (outcome) return outcome;
  if (last) return t.game.moved(subject(game, seats[last.seat]), moveText(last));
  return mover ? t.game.firstMove : t.game.begun;
}
