// The kit's board and marbles, in the user's language.
import "/kit/board.js";
import { corners } from "/kit/rules.js";
import { isMine } from "../api/client.js";
import { h } from "../ui/dom.js";
import { moveText } from "../words/games.js";
import { t } from "../words/language.js";

/** The colour that the server gives to each corner if it is free, in the order of `corners`. */
export const COLORS = /** @type {const} */ (["red", "yellow", "green", "blue", "purple", "orange"]);

/**
 * The seat that a game is seen from: the viewer's, or else the first.
 * @param {Game} game
 */
export const viewpoint = (game) => game.seats.find(isMine) ?? game.seats[0];

/** It is quiet, because each screen has its own line of status. */
export function newBoard() {
  const board = h("sternhalma-board", { class: "board", quiet: true });
  board.words = { ...t.board, destination: (move) => t.board.destination(moveText(move)) };
  return board;
}

/** @param {Pick<MarbleSet, "corner" | "color">} set */
export const marbleIcon = ({ corner, color }) => h("sternhalma-marble", { class: "marble-icon", corner, color });

/** @param {BoardView} view */
function picture(view) {
  const board = newBoard();
  board.show(view);
  // refill compares attributes, and cannot see inside.
  board.dataset.shows = [view.position, view.facing, ...view.seats.map(({ sets }) => sets[0].color)].join();
  return board;
}

/** @param {Game} game */
export const gamePicture = (game) => picture({ board: game.rules.board, position: game.position, seats: game.seats, facing: viewpoint(game).seat });

/**
 * A layout's seats as the server colours them when only the first set's colour is chosen: each other set takes
 * its corner's colour, or the next that is free.
 * @param {Layout} layout
 * @param {string} firstColor
 */
export function coloredSeats(layout, firstColor) {
  /** @type {string[]} */
  const taken = [];
  return layout.seats.map(({ seat, team, sets }) => ({
    seat,
    team,
    sets: sets.map((set) => {
      const wishes = taken.length === 0 ? [firstColor] : [...COLORS, ...COLORS].slice(corners.indexOf(set.corner));
      const color = wishes.filter((wish) => !taken.includes(wish))[0];
      taken.push(color);
      return { ...set, color };
    }),
  }));
}

/**
 * A layout before its first move.
 * @param {Layout} layout
 */
export const layoutPicture = (layout, board = "star", firstColor = "blue") =>
  picture({ board, position: layout.start_position, seats: coloredSeats(layout, firstColor) });
