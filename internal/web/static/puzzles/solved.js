// Whether the player has solved the daily puzzle. The server keeps only first attempts, so this browser keeps a later solution.
import { applyMove, legalMoves } from "/kit/rules.js";
import { client, me } from "../api/client.js";
import { stored } from "../ui/storage.js";

/** @typedef {{from: string, to: string}[]} Ends */

/** A puzzle that is not among this many of the player's latest is offered afresh. */
const RECENT_ATTEMPTS = 100;

/** @type {import("../ui/storage.js").Stored<{player?: string, puzzle: string, moves: Ends}>} */
const kept = stored("puzzle");

/** @type {(puzzle: string, moves: Ends) => void} */
export const keepSolution = (puzzle, moves) => kept.set({ player: me()?.id, puzzle, moves });

/** @type {(puzzle: Puzzle, signal: AbortSignal) => Promise<{moves: LegalMove[], result: PuzzleResult} | undefined>} */
export async function earlierSolution(puzzle, signal) {
  if (!me()) return;
  const { items } = await client.api("GET /v1/me/puzzle-attempts", { query: { limit: RECENT_ATTEMPTS }, signal });
  const [first, later] = [items.find(({ puzzle_id: id }) => id === puzzle.id), kept.get()];
  const solved = first?.solved ? first : later?.puzzle === puzzle.id && later.player === me()?.id && later;
  if (!first || !solved) return;
  const moves = withPaths(puzzle, solved.moves);
  return { moves, result: { solved: true, solution: moves, rated: first.solved, rating: first.rating, rating_change: first.rating_change } };
}

/** @type {(puzzle: Puzzle, moves: Ends) => LegalMove[]} */
const withPaths = ({ rules, position, seat }, moves) => moves.flatMap(({ from, to }, i) =>
  legalMoves({ rules, seat, position: moves.slice(0, i).reduce(applyMove, position) }).filter((move) => move.from === from && move.to === to));
