// Boards that are only pictures.
import { getHoles } from "../api/geometry.js";
import { isMine } from "../api/session.js";
import { Board, CORNERS } from "./board.js";

/** The colour that the server gives to each corner if it is free, in the order of CORNERS. */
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
 * A layout's seats as the server colours them when only the first set's colour is chosen: each other set takes
 * its corner's colour, or the next that is free.
 * @param {Layout} layout
 * @param {string} firstColor
 */
export function coloredSeats(layout, firstColor) {
  /** @type {string[]} */
  const taken = [];
  return layout.seats.map(({ sets }) => ({
    sets: sets.map((set) => {
      const wishes = taken.length === 0 ? [firstColor] : [...COLORS, ...COLORS].slice(CORNERS.indexOf(set.corner));
      const color = wishes.filter((wish) => !taken.includes(wish))[0];
      taken.push(color);
      return { ...set, color };
    }),
  }));
}

/**
 * A layout before its first move.
 * @param {Layout} layout
 * @param {Hole[]} holes
 */
export function layoutPicture(layout, holes, firstColor = "blue") {
  const seats = coloredSeats(layout, firstColor);
  const board = new Board(holes);
  board.draw(layout.start_position, seats, seats[0]);
  return board.element;
}
