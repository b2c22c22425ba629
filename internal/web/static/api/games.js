// The operations that the client uses, each with its types.
import { call } from "./session.js";

/** @type {(path: string, signal?: AbortSignal) => Promise<any>} */
const get = async (path, signal) => (await call("GET", path, { signal })).data;

/** @type {(path: string, body?: object, headers?: Record<string, string>) => Promise<any>} */
const post = async (path, body, headers) => (await call("POST", path, { body, headers })).data;

// Unlike crypto.randomUUID, this works over plain HTTP, as on a home network.
const newKey = () => ({ "Idempotency-Key": crypto.getRandomValues(new Uint32Array(4)).join("-") });

/** @type {Map<string, Promise<any>>} */
const constants = new Map();

/** @param {string} path of something that never changes */
function getOnce(path) {
  if (!constants.has(path)) {
    constants.set(path, get(path).catch((error) => {
      constants.delete(path);
      throw error;
    }));
  }
  return constants.get(path);
}

/** @type {(board: string) => Promise<Hole[]>} */
export const getHoles = async (board) => (await getOnce(`/v1/board?board=${board}`)).holes;

/** @type {() => Promise<Layout[]>} */
export const getLayouts = async () => (await getOnce("/v1/layouts")).items;

/** @type {(settings: NewGame) => Promise<Game>} */
export const createGame = (settings) => post("/v1/games", settings, newKey());

/** @type {(settings: MatchRequest) => Promise<Game>} */
export const findMatch = (settings) => post("/v1/matchmaking", settings, newKey());

/** @type {(id: string, signal: AbortSignal) => Promise<Game>} */
export const getGame = (id, signal) => get(`/v1/games/${id}`, signal);

/** @type {(filters: Record<string, string>, signal: AbortSignal) => Promise<GameList>} */
export const listGames = (filters, signal) => get(`/v1/games?${new URLSearchParams(filters)}`, signal);

/** @type {(id: string, signal: AbortSignal) => Promise<Replay>} */
export const getReplay = (id, signal) => get(`/v1/games/${id}/replay`, signal);

/** @type {(id: string, code?: string | null) => Promise<Game>} */
export const joinGame = (id, code) => post(`/v1/games/${id}/join`, { join_code: code });

/** @type {(id: string) => Promise<Game>} */
export const leaveGame = (id) => post(`/v1/games/${id}/leave`);

/** @type {(id: string, seat: number) => Promise<Game>} */
export const resign = (id, seat) => post(`/v1/games/${id}/resign`, { seat });

/** @type {(id: string) => Promise<Game>} */
export const rematch = (id) => post(`/v1/games/${id}/rematch`);

/** @type {(id: string, signal: AbortSignal) => Promise<LegalMoves>} */
export const getLegalMoves = (id, signal) => get(`/v1/games/${id}/legal-moves`, signal);

/** @type {(id: string, move: LegalMove, ply: number) => Promise<unknown>} */
export const playMove = (id, move, ply) => post(`/v1/games/${id}/moves`, { ...move, ply });

/** @type {(game: Game) => Promise<Hint>} */
export const getHint = ({ rules, position, turn }) => post("/v1/analysis/best-move", { rules, position, seat: turn });
