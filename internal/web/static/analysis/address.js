// An analysis board's address. It holds the position and the moves themselves, so it opens for anyone, even if the
// game that it came from is private. Among the moves, the name of a corner says that its marbles leave the board.
import { holes } from "/kit/rules.js";
import { getLayouts } from "../api/client.js";
import { COLORS, coloredSeats, viewpoint } from "../game/pictures.js";
import { cornersIn, Line } from "./line.js";

/**
 * @param {Pick<Rules, "layout" | "board" | "extended_jumps" | "target_lock" | "anti_spoiling">} rules
 * @param {{sets: MarbleSet[]}[]} seats
 * @param {Record<string, string | number | undefined>} others
 */
function address({ layout, board, extended_jumps, target_lock, anti_spoiling }, seats, others) {
  const parts = {
    layout,
    board: board === "star" ? undefined : board,
    extended_jumps: extended_jumps || undefined,
    target_lock: target_lock ? undefined : false,
    anti_spoiling: anti_spoiling || undefined,
    colors: seats.flatMap(({ sets }) => sets.map(({ color }) => color)).join("-"),
    ...others, // never the position last, since a link that ends in dots is cut short in a chat
  };
  const given = Object.entries(parts).filter(([, value]) => value !== undefined && value !== "");
  return `#/analysis?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

/**
 * The analysis board at a game's frame, with all that led there.
 * @param {{game: Game, frames: Frame[], index: number}} timeline
 * @param {LegalMove} [instead] replaces the frame's move
 */
export function addressOfFrame({ game, frames, index }, instead) {
  const frame = frames[index];
  const moves = frames.slice(1, index + 1).flatMap(({ move, position }, before) => instead && before === index - 1 ? instead.path.join("-") : [
    ...move ? [move.path.join("-")] : [],
    ...cornersIn(frames[before].position).filter((corner) => !cornersIn(position).includes(corner)),
  ]);
  return address(game.rules, game.seats, {
    position: frames[0].position, moves: moves.join("_"), seat: frame.turn ?? nextToMove(game, frame), view: viewpoint(game).seat,
  });
}

/**
 * Who would have moved next, in the last frame of a game that is over. A seat that is home or off the board has no distance to go.
 * @type {(game: Game, frame: Frame) => number | undefined}
 */
function nextToMove({ seats, last_move: last, first_seat: first }, { distances }) {
  const next = last ? last.seat + 1 : first ?? 0;
  return [...seats.slice(next), ...seats.slice(0, next)].find(({ seat }) => distances[seat] > 0)?.seat;
}

/** @type {(line: Line, view: number, filters: Record<string, string>) => string} */
export const addressOfLine = ({ rules, seats, steps, step, index, last }, view, filters) => address(rules, seats, {
  position: steps[0].position,
  moves: steps.flatMap(({ move, departed }) => move?.path.join("-") ?? departed ?? []).join("_"),
  at: index < last ? index : undefined,
  seat: step.seat,
  view,
  ...filters,
});

/**
 * What an address describes, or null if that cannot be drawn.
 * @param {URLSearchParams} query
 */
export async function readAddress(query) {
  const layout = (await getLayouts()).find(({ name }) => name === (query.get("layout") ?? "two"));
  const board = query.get("board") ?? "star";
  if (!layout?.boards.includes(board)) return null;

  const rules = /** @type {Line["rules"]} */ ({
    layout: layout.name,
    board,
    extended_jumps: query.get("extended_jumps") === "true",
    target_lock: query.get("target_lock") !== "false",
    anti_spoiling: query.get("anti_spoiling") === "true",
  });
  const line = new Line(rules, seatsIn(layout, query.get("colors")), query.get("position") ?? layout.start_position);
  if (!fits(line.step.position, layout, board)) return null;
  for (const written of query.get("moves")?.split("_") ?? []) {
    const path = written.split("-");
    const [from, to] = [path[0], path[path.length - 1]];
    if (cornersIn(line.step.position).includes(written)) line.remove(written);
    else if (path.every((name) => holes(board).some((hole) => hole.name === name)) && line.marbleIn(from) && !line.marbleIn(to)) line.play({ from, to, path });
    else return null;
  }

  /** @type {(name: string, below: number) => number | undefined} */
  const number = (name, below) => (/^\d+$/.test(query.get(name) ?? "") && Number(query.get(name)) < below ? Number(query.get(name)) : undefined);
  line.seek(number("at", line.last) ?? line.last);
  const seat = number("seat", line.seats.length);
  if (seat !== undefined) line.giveTurn(seat);
  return { line, view: number("view", line.seats.length) ?? 0 };
}

/**
 * Whether a position has only a layout's sets, each whole or gone, and all in holes of the board.
 * @type {(position: string, layout: Layout, board: string) => boolean}
 */
function fits(position, { start_position: start }, board) {
  const count = (/** @type {Iterable<string>} */ marbles, /** @type {string} */ digit) => [...marbles].filter((each) => each === digit).length;
  const onBoard = holes(board).map(({ index }) => position[index]);
  return position.length === start.length && [...new Set(position)].every((digit) =>
    digit === "." || (count(position, digit) === count(start, digit) && count(onBoard, digit) === count(start, digit)));
}

/**
 * A layout's seats, in the colours given if there is one for each set.
 * @type {(layout: Layout, colors: string | null) => SeatOnBoard[]}
 */
function seatsIn(layout, colors) {
  const seats = coloredSeats(layout, COLORS[0]);
  const sets = seats.flatMap((seat) => seat.sets);
  const known = [...new Set(colors?.split("-"))].filter((color) => COLORS.some((each) => each === color));
  if (known.length === sets.length) for (const [i, set] of sets.entries()) set.color = known[i];
  return seats;
}
