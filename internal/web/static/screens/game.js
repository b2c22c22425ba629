// A game as it happens, for its players and for anyone who watches.
import { followGame } from "../api/follow.js";
import { getGame, getHint, getHoles, getLegalMoves, playMove } from "../api/games.js";
import { ApiError } from "../api/http.js";
import { isMine } from "../api/session.js";
import { Board } from "../board/board.js";
import { Picker } from "../board/picker.js";
import { viewpoint } from "../board/still.js";
import { h, refill, setTitle } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { SeatList } from "../ui/seats.js";
import { endingText, headline, isYou, moveText, seatName, settingsWords } from "../ui/words.js";
import { gameActions } from "./game-actions.js";

/** After more events than this, as on coming back online, the board jumps to the present. */
const MOST_ANIMATED = 12;
/** Refusals that only mean that the game moved on first. Its events bring the news. */
const OVERTAKEN = ["stale_ply", "not_your_turn", "game_not_active"];

/** @param {Route} route */
export async function gameScreen({ id, signal }) {
  let game = await getGame(id, signal);
  const board = new Board(await getHoles(game.rules.board));
  signal.throwIfAborted();
  const picker = new Picker(board);
  const seats = new SeatList();
  const [title, detail, actions] = [h("h1"), h("p"), h("div", { class: "actions" })];
  const element = h("div", { class: "table live" },
    h("header", { class: "status", "aria-live": "polite", "aria-atomic": "true" }, title, detail),
    h("div", { class: "stage" }, board.element),
    seats.element,
    actions,
    h("ul", { class: "chips", "aria-label": "Settings" }, ...settingsWords(game).map((words) => h("li", {}, words))));

  let facing = viewpoint(game);
  /** @type {{ply: number, to: string, landed: Promise<void>} | null} The user's move, shown before the server has it. */
  let early = null;
  /** @type {Promise<void> | undefined} Resolves once the picker has this turn's moves. */
  let offered;

  /** @type {(heading: string, text: string) => void} */
  function say(heading, text) {
    title.textContent = heading;
    detail.textContent = text;
    setTitle(heading);
  }

  function draw() {
    const mover = game.turn === null ? undefined : game.seats[game.turn];
    // On a shared device, the board turns to each player in turn.
    if (mover && isMine(mover)) facing = mover;
    else if (!isMine(facing)) facing = viewpoint(game);
    picker.withdraw();
    board.draw(game.position, game.seats, facing);
    board.showTrail(game.last_move?.path);
    board.showTurn(mover);
    seats.draw(game);
    say(headline(game), situation(game));
    refill(actions, ...gameActions(game, hint));
    Object.assign(element.dataset, { status: game.status, ply: game.ply });
    if (mover && isMine(mover)) offered = offerMoves();
  }

  async function offerMoves() {
    const legal = await getLegalMoves(id, signal);
    if (legal.version === game.version) picker.offer(legal.moves, (move) => play(move, legal.next_ply));
  }

  /** @type {(move: LegalMove, ply: number) => Promise<void>} */
  async function play(move, ply) {
    early = { ply, to: move.to, landed: board.move(move.path) };
    say("Moving…", `${moveText(move)}.`);
    try {
      await playMove(id, move, ply);
    } catch (error) {
      early = null;
      if (!signal.aborted) draw();
      if (!(error instanceof ApiError && OVERTAKEN.includes(error.code))) throw error;
    }
  }

  async function hint() {
    const asked = game;
    const [{ move }] = await Promise.all([getHint(asked), offered]);
    if (game === asked && picker.suggest(move)) detail.textContent = `Hint: ${moveText(move)}.`;
  }

  /** @param {GameEvent} event */
  async function animate({ type, move, seat, holes }) {
    if (move && move.ply === early?.ply && move.to === early.to) {
      await early.landed;
    } else if (move) {
      const mover = game.seats[move.seat];
      say(isYou(game, mover) ? "Moving…" : `${seatName(mover)} moves`, `${moveText(move)}.`);
      seats.showTurn(move.seat);
      board.showTurn(mover);
      await board.move(move.path);
    } else if (type === "seat_out" && seat !== undefined && holes?.length) {
      toast(`${seatName(game.seats[seat])} is out of the game.`);
      board.clear(holes);
    }
  }

  async function follow() {
    for await (const news of followGame(game, signal)) {
      picker.withdraw();
      // Until a game starts its seats have no colours, so what came with the start is drawn, not animated.
      const animated = game.status === "active" && news.events.length <= MOST_ANIMATED;
      for (const event of animated ? news.events : []) {
        await animate(event);
        signal.throwIfAborted();
      }
      game = news.game;
      draw();
    }
  }

  const ticker = setInterval(() => seats.tick(), 250);
  signal.addEventListener("abort", () => clearInterval(ticker));
  draw();
  follow();
  return element;
}

/**
 * The line under the headline.
 * @param {Game} game
 */
function situation(game) {
  const { status, last_move: last, seats, turn } = game;
  const seated = seats.some((seat) => isMine(seat) && seat.state !== "invited");
  if (status === "waiting") return seated ? "The game starts when every seat is taken." : "Take a seat, or stay and watch.";
  if (turn === null) return endingText(game) + (seated && game.rematch_game_id ? " A rematch is on offer." : "");
  if (last) return `${isYou(game, seats[last.seat]) ? "You" : seatName(seats[last.seat])} moved ${moveText(last)}.`;
  return isMine(seats[turn]) ? "Pick a marble, and race to the far corner." : "The game has begun.";
}
