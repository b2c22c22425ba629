// Steps through a game.
import { addressOfFrame } from "../analysis/address.js";
import { pause } from "../api/connection.js";
import { followNames } from "../api/follow.js";
import { getHoles } from "../api/geometry.js";
import { call } from "../api/session.js";
import { Board } from "../board/board.js";
import { viewpoint } from "../board/still.js";
import { drawSeats, seatList } from "../game/seats.js";
import { chipList, drawSettings, statusHeader, tools, tournamentLink } from "../game/table.js";
import { deleteButton } from "../records/delete.js";
import { ReviewPanel } from "../review/panel.js";
import { gameSafetyTools } from "../safety/tools.js";
import { button, copyLink, linkButton } from "../ui/controls.js";
import { fill, h, refill, setText, setTitle } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { setAddressSoon } from "../ui/router.js";
import { endingText, headline, moveText, subject } from "../words/games.js";
import { t } from "../words/language.js";
import { MoveList, stepControls } from "./steps.js";
import { Timeline } from "./timeline.js";

const REST_SECONDS = 0.5;

/** @param {Route} route */
export async function replayScreen({ id, query, signal, fail }) {
  const timeline = new Timeline(await call("GET /v1/games/{id}/replay", { path: { id }, signal }));
  const board = new Board(await getHoles(timeline.game.rules.board));
  signal.throwIfAborted();
  /** @type {AbortController | null} */
  let autoplay = null;

  const [status, seats, chips, actions] = [statusHeader(), seatList(), chipList(), h("div", { class: "actions" })];
  const moves = new MoveList(seek);
  const review = new ReviewPanel(timeline, { seek, showBoard: () => board.element.scrollIntoView({ block: "nearest" }), changed: drawJudgements }, signal);
  const safety = gameSafetyTools(() => timeline.game, signal);
  const analyse = linkButton(t.analysis.open, "", { symbol: "search" });
  const scrubber = h("input", { type: "range", min: 0, "aria-label": t.replay.scrubber });
  scrubber.addEventListener("input", () => seek(scrubber.valueAsNumber));
  const playButton = h("button", { class: "button primary", type: "button", onclick: togglePlay });

  /** Draws what changes only as the game goes on. */
  function drawGame() {
    const { game } = timeline;
    scrubber.max = String(timeline.last);
    drawJudgements();
    analyse.hidden = game.rated && !game.finished_at; // a rated game has no hints
    review.open();
    safety.draw();
    drawSettings(chips, game);
    refill(actions,
      analyse,
      button(t.replay.link, () => copyLink(timeline.route), { symbol: "link" }),
      linkButton(game.finished_at ? t.replay.result : t.replay.toGame, `#/game/${id}`),
      tournamentLink(game),
      deleteButton(game, signal));
  }

  /** @param {number} next a frame's index */
  async function show(next, animated = false) {
    const before = timeline.frame;
    timeline.index = Math.max(0, Math.min(timeline.last, next));
    const { game, frame } = timeline;

    const title = timeline.index === 0 ? t.replay.start : t.replay.position(frame.ply, game.ply);
    setText(status.title, title);
    setText(status.detail, caption(timeline));
    scrubber.valueAsNumber = timeline.index;
    scrubber.ariaValueText = title;
    drawSeats(seats, timeline.gameAtFrame());
    moves.mark(timeline.index);
    review.drawFrame();
    analyse.href = addressOfFrame(game, frame);
    setAddressSoon(timeline.route, signal);

    if (animated && frame.move && frame.ply === before.ply + 1) {
      board.showAdvice(undefined);
      board.draw(before.position, game.seats, viewpoint(game));
      await board.move(frame.move.path);
      if (timeline.frame !== frame) return;
    }
    board.draw(frame.position, game.seats, viewpoint(game));
    board.showTrail(frame.move?.path);
    board.showAdvice(review.better?.path);
    board.showTurn(frame.move ? game.seats[frame.move.seat] : undefined);
  }

  function drawJudgements() {
    moves.draw(timeline.frames, timeline.game.seats, (ply) => review.sign(ply));
    moves.mark(timeline.index);
    board.showAdvice(review.better?.path);
  }

  /** @param {number} next */
  function seek(next, animated = false) {
    setAutoplay(null);
    return show(next, animated);
  }

  /** @param {AbortController | null} next */
  function setAutoplay(next) {
    autoplay?.abort();
    autoplay = next;
    playButton.ariaLabel = next ? t.replay.pause : t.replay.play;
    fill(playButton, icon(next ? "pause" : "play"));
  }

  async function togglePlay() {
    setAutoplay(autoplay ? null : new AbortController());
    if (!autoplay) return;
    const stop = autoplay.signal;
    if (timeline.index === timeline.last) await show(0);
    while (timeline.index < timeline.last && !stop.aborted) {
      await show(timeline.index + 1, true);
      await pause(REST_SECONDS);
    }
    if (!stop.aborted) setAutoplay(null);
  }

  /** Someone at the last move stays at the last move. */
  async function follow() {
    for await (const { atEnd } of timeline.follow(signal)) {
      drawGame();
      show(atEnd ? timeline.last : timeline.index, true);
    }
  }

  async function keepNames() {
    for await (const game of followNames(() => timeline.game, signal)) {
      timeline.game = game;
      drawGame();
      show(timeline.index);
    }
  }

  const { backward, forward } = stepControls({
    Home: () => seek(0),
    ArrowLeft: () => seek(timeline.index - 1),
    ArrowRight: () => seek(timeline.index + 1, true),
    End: () => seek(timeline.last),
    " ": togglePlay,
  }, signal);
  signal.addEventListener("abort", () => autoplay?.abort());

  drawGame();
  await seek(timeline.find(query));
  follow().catch(fail);
  keepNames().catch(fail);
  requestAnimationFrame(() => moves.mark(timeline.index)); // the list can scroll once it is on the page
  setTitle(t.replay.title);
  return h("div", { class: "table replay" },
    status.element,
    h("div", { class: "stage" }, board.element),
    h("div", { class: "transport" }, scrubber, ...backward, playButton, ...forward),
    review.element, actions, seats, moves.element, chips,
    tools(id, board, signal, safety.buttons, () => (timeline.index === timeline.last ? undefined : timeline.frame)));
}

/** @param {Timeline} timeline */
function caption({ game, frame: { move }, index, last }) {
  if (index === last && game.finished_at) return t.replay.outcome(headline(game), endingText(game));
  if (move) return t.game.moved(subject(game, game.seats[move.seat]), moveText(move));
  return index === 0 ? t.replay.length(game.ply) : t.replay.marblesLeave;
}
