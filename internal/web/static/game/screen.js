// A game as it happens, for its players and for anyone who watches.
import { getHoles } from "../api/geometry.js";
import { call } from "../api/session.js";
import { GameState } from "./state.js";
import { gameView } from "./view.js";

/** @param {Route} route */
export async function gameScreen(route) {
  const { id, signal } = route;
  const game = await call("GET /v1/games/{id}", { path: { id }, signal });
  const holes = await getHoles(game.rules.board);
  signal.throwIfAborted();

  const state = new GameState(game, route);
  const view = gameView(state, holes, signal);
  state.start(view.draw);
  return view.element;
}
