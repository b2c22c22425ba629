// Moves that the server has not answered yet. They are stored, so that neither leaving the game nor a reload loses one.
import { stored } from "../ui/storage.js";
import { refused } from "./http.js";
import { call, me } from "./session.js";

/** @typedef {LegalMove & {ply: number, version: number}} NumberedMove A ply can come twice, so it has the version that it was chosen at. */

/** Refusals that only mean that the game moved on first. Its events bring the news. */
const OVERTAKEN = ["stale_ply", "not_your_turn", "game_not_active"];

/** @type {import("../ui/storage.js").Stored<{game: string, player: string | undefined, move: NumberedMove}[]>} */
const storage = stored("outbox");
const unsent = () => (storage.get() ?? []).filter(({ player }) => player === me()?.id);

/** @param {string} id of a game */
export const unsentMove = (id) => unsent().find(({ game }) => game === id)?.move;

/**
 * Resolves to whether the move was played.
 * @param {string} id of a game
 * @param {NumberedMove} move
 */
export async function sendMove(id, move) {
  storage.set([...unsent().filter(({ game }) => game !== id), { game: id, player: me()?.id, move }]);
  try {
    await call("POST /v1/games/{id}/moves", { path: { id }, body: move });
    return true;
  } catch (error) {
    if (refused(error, ...OVERTAKEN)) return false;
    throw error;
  } finally {
    storage.set(unsent().filter((entry) => entry.game !== id || entry.move.version !== move.version));
  }
}

/** Sends the moves that an earlier page left behind. None can be played twice, late, or after it was taken back. */
export function sendLeftovers() {
  return Promise.all(unsent().map(({ game, move }) => sendMove(game, move)));
}
