// Boards that are only pictures.
import { getHoles } from "../api/games.js";
import { isMine } from "../api/session.js";
import { Board } from "./board.js";

export const COLORS = /** @type {const} */ (["red", "yellow", "green", "blue", "purple", "orange"]);

/**
 * The seat that a game is seen from: the viewer's, or else the first.
 * @param {Game} game
 */
export const viewpoint = (game) => game.seats.find(isMine) ?? game.seats[0];

/** @param {Game} game */
export async function gamePicture(game) {
  const board = new Board(await getHoles(game.rules.board));
  board.draw(game.position, game.seats, viewpoint(game));
  return board.element;
}

/**
 * A layout before its first move, in sample colours.
 * @param {Layout} layout
 * @param {string} [boardName]
 * @param {string} [firstColor]
 */
export async function layoutPicture(layout, boardName = "star", firstColor = "blue") {
  const colors = [firstColor, ...COLORS.filter((color) => color !== firstColor)];
  const seats = layout.seats.map(({ sets }) => ({ sets: sets.map((set) => ({ ...set, color: colors.shift() ?? null })) }));
  const board = new Board(await getHoles(boardName));
  board.draw(layout.start_position, seats, seats[0]);
  return board.element;
}
