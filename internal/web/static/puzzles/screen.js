// The puzzle of the day, and at #/puzzles/next one that suits the player.
import { applyMove, legalMoves } from "/kit/rules.js";
import { client, getLayouts } from "../api/client.js";
import { COLORS, coloredSeats, newBoard } from "../game/pictures.js";
import { chipList, holeNamesButton, statusHeader } from "../game/table.js";
import { button, linkButton } from "../ui/controls.js";
import { fill, h, refill, setText, setTitle } from "../ui/dom.js";
import { tellFailure } from "../ui/notices.js";
import { showScreen } from "../ui/router.js";
import { briefMoveText } from "../words/games.js";
import { t } from "../words/language.js";
import { earlierSolution, keepSolution } from "./solved.js";

/** @param {Route} route */
export async function puzzleScreen({ id, signal }) {
  const daily = id !== "next";
  const [puzzle, layouts] = await Promise.all([client.api(daily ? "GET /v1/puzzles/daily" : "GET /v1/puzzles/next", { signal }), getLayouts()]);
  const earlier = daily ? await earlierSolution(puzzle, signal) : undefined;
  signal.throwIfAborted();
  const { rules, seat } = puzzle;
  const seats = coloredSeats(layouts.find(({ name }) => name === rules.layout) ?? layouts[0], COLORS[0]);
  const [board, status, chips, actions] = [newBoard(), statusHeader(), chipList(), h("div", { class: "actions" })];
  const undoButton = button(t.puzzles.undo, undo, { symbol: "undo" });
  const transport = h("div", { class: "transport" }, undoButton);

  /** @type {LegalMove[]} The player's moves, or the solution. */
  let moves = earlier?.moves ?? [];
  /** @type {"solving" | "checking" | "solved" | "failed" | "solution"} */
  let stage = earlier ? "solved" : "solving";
  let result = earlier?.result;

  function show() {
    const position = moves.reduce(applyMove, puzzle.position);
    const offered = stage === "solving" ? legalMoves({ rules, position, seat }) : [];
    board.show({ board: rules.board, position, seats, facing: seat, turn: seat, trail: moves.at(-1)?.path, moves: offered }, moves.map(({ path }) => path));
    setText(status.title, stage === "solved" || stage === "failed" ? t.puzzles[stage] : t.puzzles.homeIn(puzzle.moves));
    setText(status.detail, detail());
    const open = stage === "solving" || stage === "checking";
    transport.hidden = !open;
    undoButton.ariaDisabled = stage === "solving" && moves.length > 0 ? null : "true";
    refill(actions,
      !open && stage !== "solved" && button(t.common.tryAgain, () => restart("solving", []), { symbol: "again" }),
      stage !== "solved" && button(t.puzzles.showSolution, showSolution, { symbol: "hint", disabled: stage === "checking" }),
      result && (daily
        ? linkButton(t.puzzles.next, "#/puzzles/next", { symbol: "next", look: "primary" })
        : button(t.puzzles.next, showScreen, { symbol: "next", look: "primary" })),
      result && puzzle.game_id !== null && linkButton(t.puzzles.seeGame, `#/replay/${puzzle.game_id}?ply=${puzzle.ply}`, { symbol: "history" }));
  }

  function detail() {
    if (stage === "solving") return moves.length > 0 ? t.puzzles.left(puzzle.moves - moves.length) : t.puzzles.lead;
    if (stage === "checking" || !result) return t.puzzles.checking;
    if (stage === "solution") return moves.map(briefMoveText).join(", ");
    const change = result.rating_change.toLocaleString("en", { signDisplay: "exceptZero" });
    return result.rated ? t.puzzles.rating(result.rating, change) : t.puzzles.unrated;
  }

  /** @param {LegalMove[]} tried */
  async function attempt(tried) {
    stage = "checking";
    show();
    try {
      const body = { moves: tried.map(({ from, to }) => ({ from, to })) };
      result = await client.api("POST /v1/puzzles/{id}/attempts", { path: { id: puzzle.id }, body, signal });
      stage = result.solved ? "solved" : "failed";
      if (daily && result.solved) keepSolution(puzzle.id, body.moves);
    } catch (error) {
      tellFailure(error);
      stage = "solving";
      moves = moves.slice(0, puzzle.moves - 1); // making the last move again sends them again
    }
  }

  /** @param {LegalMove} move */
  async function play(move) {
    moves.push(move);
    if (moves.length === puzzle.moves) await attempt(moves);
    show();
  }

  function undo() {
    moves.pop();
    show();
  }

  /** Before any verdict, this is giving up. */
  async function showSolution() {
    if (!result) await attempt([]);
    if (result) restart("solution", result.solution);
    else show();
  }

  /** @type {(next: typeof stage, played: LegalMove[]) => void} */
  function restart(next, played) {
    board.show({ board: rules.board, position: puzzle.position, seats, facing: seat }); // from where the moves are animated
    [stage, moves] = [next, [...played]];
    show();
  }

  board.addEventListener("sternhalma-move", ({ detail: move }) => play(move));
  board.addEventListener("sternhalma-refuse", ({ detail: { reason } }) => setText(status.detail, t.board[reason]));
  const options = [rules.extended_jumps && t.rules.extended_jumps, !rules.target_lock && t.rules.no_target_lock, rules.anti_spoiling && t.rules.anti_spoiling];
  const title = daily ? t.puzzles.daily : t.puzzles.forYou;
  fill(chips, h("li", {}, title), h("li", {}, t.puzzles.difficulty(puzzle.difficulty)),
    ...options.map((option) => option && h("li", { title: option.summary }, option.title)));
  setTitle(title);
  show();
  return h("div", { class: "table puzzle", "data-puzzle": puzzle.id },
    status.element, h("div", { class: "stage" }, board), transport, actions, chips,
    h("div", { class: "tools" },
      holeNamesButton(board),
      daily ? linkButton(t.puzzles.forYou, "#/puzzles/next", { symbol: "person" }) : linkButton(t.puzzles.daily, "#/puzzles", { symbol: "clock" })));
}
