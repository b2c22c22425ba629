// Steps through a game.
import { addressOfFrame } from "../analysis/address.js";
import { client } from "../api/client.js";
import { chatPanel } from "../chat/panel.js";
import { pause } from "../api/persist.js";
import { newBoard, viewpoint } from "../game/pictures.js";
import { drawSeats, seatList } from "../game/seats.js";
import { chipList, drawSettings, keepFresh, statusHeader, tools, tournamentLink } from "../game/table.js";
import { deleteButton } from "../records/delete.js";
import { animationButton } from "../records/save.js";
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
  const [replay, live] = await Promise.all([client.api("GET /v1/games/{id}/replay", { path: { id }, signal }), client.game(id, { signal })]);
  const timeline = new Timeline(replay);
  const board = newBoard();
  signal.throwIfAborted();
  /** @type {AbortController | null} */
  let autoplay = null;

  const [status, seats, chips, actions] = [statusHeader(), seatList(), chipList(), h("div", { class: "actions" })];
  const moves = new MoveList(reveal);
  const review = new ReviewPanel(timeline, { seek, reveal, changed: drawJudgements }, signal);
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
    analyse.href = addressOfFrame(timeline);
    setAddressSoon(timeline.route, signal);

    const { position, move } = frame;
    const view = { board: game.rules.board, position, seats: game.seats, facing: viewpoint(game).seat, turn: move?.seat, trail: move?.path };
    await board.show(view, animated && move ? [move.path] : []);
    if (timeline.frame === frame) board.showArrow(review.better?.path);
  }

  function drawJudgements() {
    moves.draw(timeline.frames, timeline.game.seats, (ply) => review.sign(ply));
    moves.mark(timeline.index);
    board.showArrow(review.better?.path);
  }

  /** @param {number} next */
  function seek(next, animated = false) {
    setAutoplay(null);
    return show(next, animated);
  }

  /**
   * Goes to a frame that was chosen in a list, which may be far below the board.
   * @param {number} next
   */
  function reveal(next) {
    seek(next);
    for (const part of [board, review.verdict]) part.scrollIntoView({ block: "nearest" });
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
  // Someone at the last move stays at the last move.
  timeline.follow(live, (atEnd) => {
    drawGame();
    show(atEnd ? timeline.last : timeline.index, true);
  }, signal, fail);
  keepFresh(live, signal);
  requestAnimationFrame(() => moves.mark(timeline.index)); // the list can scroll once it is on the page
  setTitle(t.replay.title);
  return h("div", { class: "table replay" },
    status.element,
    h("div", { class: "stage" }, board),
    review.verdict,
    h("div", { class: "transport" }, scrubber, ...backward, playButton, ...forward),
    review.element, actions, seats, chatPanel(live, signal), moves.element, chips,
    tools(id, board, signal, [animationButton(id, signal), ...safety.buttons], () => (timeline.index === timeline.last ? undefined : timeline.frame)));
}

/** @param {Timeline} timeline */
function caption({ game, frame: { move }, index, last }) {
  if (index === last && game.finished_at) return t.replay.outcome(headline(game), endingText(game));
  if (move) return t.game.moved(subject(game, game.seats[move.seat]), moveText(move));
  return index === 0 ? t.replay.length(game.ply) : t.replay.marblesLeave;
}
