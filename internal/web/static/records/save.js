// Saves games to files. A plain link could not send the token that a private game needs.
import { ApiError } from "/kit/index.js";
import { client } from "../api/client.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { t } from "../words/language.js";

/** @type {(id: string, signal: AbortSignal) => Promise<void>} */
export async function saveRecord(id, signal) {
  download(`${fileName(id)}.txt`, "text/plain", await client.api("GET /v1/games/{id}/record", { path: { id }, signal }));
}

/**
 * @param {string} id
 * @param {Frame | undefined} frame without it, the board as it is
 * @param {AbortSignal} signal
 */
export async function savePicture(id, frame, signal) {
  const picture = await client.api("GET /v1/games/{id}/board.svg", { path: { id }, query: { ply: frame?.ply, version: frame?.version }, signal });
  download(`${fileName(id)}${frame ? `-${frame.ply}` : ""}.svg`, "image/svg+xml", picture);
}

/** @type {(id: string, signal: AbortSignal) => HTMLElement} */
export const animationButton = (id, signal) =>
  button(t.tools.saveAnimation, () => saveReply(`${fileName(id)}.gif`, `/v1/games/${id}/replay.gif`, signal), { symbol: "play" });

/**
 * Buttons that save the games of a search, or their moves, for a spreadsheet.
 * @type {(filters: () => GameFilters, signal: AbortSignal) => HTMLElement}
 */
export function sheetButtons(filters, signal) {
  /** @type {(label: string, file: string) => HTMLElement} */
  const sheet = (label, file) => button(label, () => {
    const query = new URLSearchParams(Object.entries(filters()).map(([name, value]) => [name, String(value)]));
    return saveReply(`sternhalma-${file}`, `/v1/exports/${file}?${query}`, signal);
  }, { symbol: "save" });
  return h("div", { class: "actions" }, sheet(t.tools.saveGames, "games.csv"), sheet(t.tools.saveMoves, "moves.csv"));
}

/**
 * Saves a reply only if all of it came. The kit would begin a large one again each time that it took too long.
 * @type {(name: string, address: string, signal: AbortSignal) => Promise<void>}
 */
async function saveReply(name, address, signal) {
  const { token } = client.session.get();
  try {
    const reply = await fetch(address, { headers: token ? { Authorization: `Bearer ${token}` } : {}, signal });
    if (!reply.ok) throw new ApiError(await reply.json(), `GET ${address}`, Number(reply.headers.get("Retry-After")));
    const file = await reply.blob();
    download(name, file.type, file);
    if (name.endsWith(".csv") && (await file.slice(-1e6).text()).includes('\n"ERROR')) toast(t.tools.savedInPart);
  } catch (error) {
    if (error instanceof ApiError || signal.aborted) throw error;
    toast(t.tools.notSaved);
  }
}

/** @param {string} id */
const fileName = (id) => `sternhalma-${id.slice(0, 8)}`;

/** @type {(name: string, type: string, content: BlobPart) => void} */
function download(name, type, content) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000); // Safari reads it only after asking the user
}
