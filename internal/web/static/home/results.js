// The player's games that ended last.
import { client, isMine } from "../api/client.js";
import { allItems } from "../api/pages.js";

/**
 * A search in the order of ends gives finished games or aborted ones, and both are results here. So the last finished games
 * give a time, and a second search gives all that have ended since.
 * @type {(player: Player, count: number, signal: AbortSignal) => Promise<Game[]>}
 */
export async function latestResults({ id: player, created_at }, count, signal) {
  const { items } = await client.api("GET /v1/games", { query: { player, order: "finished", imported: false, limit: count }, signal });
  const since = items[count - 1]?.finished_at ?? created_at;
  const ended = await allItems((page) => client.api("GET /v1/games", { query: { ...page, player, finished_since: since }, signal }));
  return ended.filter(isNews).toSorted(byEnd).slice(0, count);
}

/** @type {(a: Game, b: Game) => number} */
const byEnd = (a, b) => Date.parse(String(b.finished_at)) - Date.parse(String(a.finished_at));

/**
 * A game is no news to someone who imported it, called it off, never sat down, or was paired into another.
 * @param {Game} game
 */
function isNews({ status, seats, abort_reason: reason, aborted_by_seat: by }) {
  const seated = seats.some((seat) => isMine(seat) && seat.state !== "invited");
  return seated && reason !== "paired" && (status === "finished" || reason === "timeout" || by === null || !isMine(seats[by]));
}
