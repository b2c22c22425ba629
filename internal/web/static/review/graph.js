// The graph of a review: one side's chance of finishing first, move by move.
import { lineChart } from "../ui/chart.js";
import { percentText, sideName } from "../words/games.js";
import { t } from "../words/language.js";
import { isBy } from "./scores.js";

/** The top of the axis is the first of these that the line stays under. A sixth of the full height would hide every fall. */
const TOPS = [0.2, 0.3, 0.5];
/** A press this near to a marked move, as a share of the graph's width, means that move. */
const REACH = 0.03;

/**
 * @param {Game} game
 * @param {ReviewedMove[]} moves
 * @param {Seat[]} side
 * @param {ReviewedMove[]} marked get dots
 * @param {(ply: number) => void} seek
 */
export function chanceGraph(game, moves, side, marked, seek) {
  const markOf = (/** @type {ReviewedMove} */ move) => (isBy(move, side) ? move.judgement : "fall");
  const points = moves.map((move) => ({ x: move.ply, y: move.chances[side[0].seat], mark: marked.includes(move) ? markOf(move) : undefined }));
  const top = TOPS.find((top) => points.every(({ y }) => y <= top)) ?? 1;
  const [highest] = points.toSorted((a, b) => b.y - a.y);
  const story = highest && t.review.story(percentText(points[0].y), percentText(highest.y), highest.x, percentText(points[points.length - 1].y));
  return lineChart({
    label: t.common.sentences([t.review.graph(sideName(game, side)), story ?? ""]),
    points,
    across: { from: 0, to: game.ply },
    up: { from: 0, to: top },
    ticks: [top / 2],
    tick: percentText,
    choose: (x) => {
      const [nearest] = marked.toSorted((a, b) => Math.abs(a.ply - x) - Math.abs(b.ply - x));
      seek(nearest && Math.abs(nearest.ply - x) <= REACH * game.ply ? nearest.ply : Math.round(x));
    },
  });
}
