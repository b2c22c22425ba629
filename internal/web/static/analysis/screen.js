// A board on which any seat can be moved, with the bot's best moves and the explorer beside it.
import { marbleIcon, newBoard } from "../game/pictures.js";
import { holeNamesButton, statusHeader } from "../game/table.js";
import { playerInAddress } from "../players/names.js";
import { MoveList, stepControls } from "../replay/steps.js";
import { button, copyLink, linkButton } from "../ui/controls.js";
import { find, h, setText, setTitle } from "../ui/dom.js";
import { deadEnd, setAddressSoon } from "../ui/router.js";
import { colorName, moveText } from "../words/games.js";
import { t } from "../words/language.js";
import { addressOfLine, readAddress } from "./address.js";
import { advicePanel } from "./advice.js";
import { explorerPanel } from "./explorer.js";
import { askForNewBoard } from "./new-board.js";

/** @import { Line } from "./line.js" */

/** @param {Route} route */
export async function analysisScreen(route) {
  const { query, signal } = route;
  const [start, named] = await Promise.all([readAddress(query), playerInAddress(query.get("player"), signal)]);
  signal.throwIfAborted();
  if (!start) return deadEnd(t.page.nothingHere, t.analysis.badAddress, linkButton(t.analysis.newBoard, "#/analysis", { look: "primary" }));
  setTitle(t.analysis.title);
  return analysisView(start.line, start.view, named, route);
}

/**
 * @param {Line} line
 * @param {number} view the seat nearest to the viewer
 * @param {PlayerSummary | null} named
 * @param {Route} route
 */
async function analysisView(line, view, named, route) {
  const { seats } = line;
  const { signal } = route;
  const board = newBoard();
  const hands = { play, preview: (/** @type {LegalMove=} */ move) => board.showPreview(move?.path) };
  const advice = advicePanel(line, { ...hands, point: (move) => board.showArrow(move?.path) }, signal);
  const explorer = explorerPanel(line, hands, named, route);
  const [status, moves] = [statusHeader(), new MoveList(seek)];
  const turns = seats.map(({ sets }, seat) =>
    h("button", { class: "button", type: "button", "aria-label": t.status.turn(nameOf(seat)), title: t.status.turn(nameOf(seat)), onclick: () => giveTurn(seat) },
      marbleIcon(sets[0])));

  /** @param {number} seat */
  function nameOf(seat) {
    return t.analysis.side(colorName(seats[seat].sets[0].color));
  }

  const address = () => addressOfLine(line, view, explorer.filters());

  /**
   * Shows the line's present position, and asks about it.
   * @param {LegalMove} [animated] the move that has just led to it
   */
  function show(animated) {
    line.listMoves();
    const { position, move, departed, seat, legal } = line.step;
    board.show({ board: line.rules.board, position, seats, facing: view, turn: seat, trail: move?.path, moves: legal }, animated && [animated.path]);
    setText(status.title, t.status.turn(nameOf(seat)));
    const cause = move ? t.game.moved(nameOf(move.seat), moveText(move)) : departed ? t.replay.marblesLeave : t.analysis.lead;
    setText(status.detail, legal?.length === 0 ? t.analysis.noMoves : cause);
    for (const [i, each] of turns.entries()) each.ariaPressed = String(i === seat);
    moves.mark(line.index);
    setAddressSoon(address(), signal);
    for (const panel of [advice, explorer]) {
      panel.suspend();
      panel.update();
    }
  }

  /** @param {LegalMove} move */
  function play(move) {
    line.play(move);
    moves.draw(line.steps, seats);
    show(move);
  }

  /** @param {number} index */
  function seek(index) {
    line.seek(index);
    show();
  }

  /** @param {number} seat */
  function giveTurn(seat) {
    line.giveTurn(seat);
    show();
  }

  function turnBoard() {
    view = (view + 1) % seats.length;
    show();
  }

  const { backward, forward } = stepControls({
    Home: () => seek(0), ArrowLeft: () => seek(line.index - 1), ArrowRight: () => seek(line.index + 1), End: () => seek(line.last),
  }, signal);
  board.addEventListener("sternhalma-move", ({ detail: move }) => play(move));
  board.addEventListener("sternhalma-refuse", ({ detail: { reason } }) => setText(status.detail, reason === "notYours" ? t.analysis.otherSeat : t.board[reason]));
  // After a move by mouse, the arrow keys go through the moves rather than the marbles.
  board.addEventListener("click", ({ detail: clicks }) => {
    if (clicks > 0 && !board.picked) find("main").focus({ preventScroll: true });
  });
  explorer.element.addEventListener("change", () => setAddressSoon(address(), signal));
  moves.draw(line.steps, seats);
  show();
  await explorer.restored();
  requestAnimationFrame(() => moves.mark(line.index)); // the list can scroll once it is on the page
  return h("div", { class: "table analysis" },
    status.element,
    h("div", { class: "stage" }, board),
    h("div", { class: "transport" }, ...backward, ...forward, h("div", { class: "turns", role: "group", "aria-label": t.analysis.turn }, ...turns)),
    advice.element, explorer.element, moves.element,
    h("div", { class: "tools" },
      button(t.analysis.link, () => copyLink(address()), { symbol: "link" }),
      holeNamesButton(board),
      button(t.analysis.turnBoard, turnBoard, { symbol: "again" }),
      button(t.analysis.newBoard, () => askForNewBoard(line.rules, signal), { symbol: "first" })),
    explorer.reached);
}
