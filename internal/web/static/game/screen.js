// A game as it happens, for its players and for anyone who watches. The kit keeps it current, and the board plays it.
import { client, follow, isMine } from "../api/client.js";
import { chatPanel } from "../chat/panel.js";
import { gameFriendButton } from "../friends/actions.js";
import { gameSafetyTools } from "../safety/tools.js";
import { h, refill, setText, setTitle } from "../ui/dom.js";
import { dismissStaleQuestions, toast, withdrawToast } from "../ui/notices.js";
import { showScreen } from "../ui/router.js";
import { endingText, headline, moveText, percentText, subject } from "../words/games.js";
import { lookUp, t } from "../words/language.js";
import { problemText } from "../words/problems.js";
import { gameActions, mayCallOff, moverOf } from "./actions.js";
import { runningClock } from "./clock.js";
import { offerPanel, outcomeText } from "./offers.js";
import { newBoard } from "./pictures.js";
import { followRematch } from "./rematch.js";
import { drawSeats, seatList } from "./seats.js";
import { chipList, drawSettings, keepFresh, statusHeader, tools } from "./table.js";
import { firstMoveText, giftText } from "./time.js";
import { undoControl } from "./undo.js";
import { isInvitedTo, waitingText } from "./waiting.js";

/** @param {Route} route */
export async function gameScreen({ id, signal, fail }) {
  const live = await client.game(id, { signal });
  signal.throwIfAborted();
  const board = newBoard();
  board.game = live;

  const [status, seats, chips, actions] = [statusHeader(), seatList(), chipList(), h("div", { class: "actions" })];
  const offer = offerPanel(live);
  const undo = undoControl(live, draw, signal);
  const safety = gameSafetyTools(() => live.get().game, signal);
  const element = h("div", { class: "table live" },
    status.element, h("div", { class: "stage" }, board), offer.element, seats, actions, chatPanel(live, signal), chips,
    tools(id, board, signal, [gameFriendButton(live, signal), ...safety.buttons]));

  /** @type {Game | null} Of several that fell through, it is the last. */
  let rematch = null;
  /** @type {{text: string, version: number} | undefined} A hint, a gift, or what came of an offer. It stays until the game changes. */
  let remark;
  /** @type {string | undefined} The last passing message about an offer, which would be misread beside a new one. */
  let offerNews;
  let shownStanding = standing(live.get().game);

  function draw() {
    const state = live.get();
    const { game, pending } = state;
    if (game.paired_game_id && game.seats.some(isMine)) return location.replace(`#/game/${game.paired_game_id}`);
    if (standing(game) !== shownStanding) dismissStaleQuestions();
    shownStanding = standing(game);

    const heading = pending ? t.game.moving : headline(game);
    setTitle(heading);
    setText(status.title, heading);
    refill(status.clock, moverOf(game) && runningClock(game));
    setText(status.detail, situation(state, remark?.version === game.version ? remark.text : undefined, rematch));
    offer.draw();
    safety.draw();
    drawSeats(seats, game);
    drawSettings(chips, game);
    refill(actions, ...gameActions({ live, rematch, askForHint, undoButton: undo.button, signal }));
    Object.assign(element.dataset, { status: game.status, ply: game.ply });
  }

  /**
   * Says what the board and the headline do not show. What a later event has overtaken gets a passing message.
   * @param {GameState} state
   */
  function report({ game, events, reset, gone }) {
    if (gone) showScreen();
    if (reset) remark = undefined;
    for (const event of events) {
      const text = outcomeText(game, event) ?? giftText(game, event);
      if (text && event.version === game.version && !lookUp(t.offers.lapsed, event.reason)) remark = { text, version: game.version };
      else if (text) toast(offerNews = text);
      if (event.type === "offered") withdrawToast(offerNews);
      if (event.holes?.length) toast(t.game.isOut(subject(game, game.seats[Number(event.seat)])));
    }
  }

  async function askForHint() {
    const { rules, position, turn } = live.get().game;
    const body = { rules: /** @type {RuleOptions} */ (rules), position, seat: Number(turn) };
    const { move, chances } = await client.api("POST /v1/analysis/best-move", { body, signal });
    const { game, myTurn } = live.get();
    if (!myTurn || game.position !== position || game.turn !== turn) return;
    remark = { text: t.game.hinted(moveText(move), percentText(chances[body.seat])), version: game.version };
    board.showHint(move);
    draw();
  }

  board.addEventListener("sternhalma-touch", draw);
  board.addEventListener("sternhalma-refuse", ({ detail: { reason, error } }) => {
    if (reason === "notPlayed") toast(t.common.sentences([t.board.notPlayed, problemText(error)]));
    else setText(status.detail, t.board[reason]);
  });
  signal.addEventListener("abort", live.subscribe(report));
  follow(live, draw, signal);
  for (const store of [client.presence, client.connection]) signal.addEventListener("abort", store.subscribe(() => drawSeats(seats, live.get().game)));
  followRematch(live, (game) => {
    rematch = game;
    draw();
  }, signal).catch(fail);
  keepFresh(live, signal);
  return element;
}

/**
 * What a question about resigning, calling off or leaving takes for granted.
 * @param {Game} game
 */
const standing = (game) => [game.status, mayCallOff(game), ...game.seats.filter(isMine).map(({ state }) => state)].join();

/**
 * The line under the headline.
 * @type {(state: GameState, remark: string | undefined, rematch: Game | null) => string}
 */
function situation({ game, pending, myTurn, sending }, remark, rematch) {
  const { seats, last_move: last } = game;
  if (game.status === "waiting") return waitingText(game);
  if (game.turn === null) {
    const next = rematch && (isInvitedTo(rematch) ? t.rematch.offered : lookUp(t.rematch.states, rematch.status));
    return t.common.sentences(next ? [endingText(game), next] : [endingText(game)]);
  }
  if (pending) return moveText(pending);
  if (sending.some((action) => action !== "move")) return sending.includes("takeBack") ? t.offers.takingBack : t.game.sending;
  if (remark) return remark;
  const hurry = myTurn && firstMoveText(game);
  if (hurry) return hurry;
  if (last) return t.game.moved(subject(game, seats[last.seat]), moveText(last));
  return myTurn ? t.game.firstMove : t.game.begun;
}
