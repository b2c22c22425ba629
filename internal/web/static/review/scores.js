// A review as one side sees it.
import { h } from "../ui/dom.js";
import { lookUp, t } from "../words/language.js";

/** The judgements that are marked, with the signs that chess gives them. */
const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/** A smaller fall at a rival's move is too often only the bot changing its mind. */
const STEEP_FALL = 0.1;

/** @param {ReviewedMove} move */
export const isFlawed = ({ judgement }) => Object.hasOwn(SIGNS, judgement);

/** @param {ReviewedMove | undefined} move */
export const flawSign = (move) => move && isFlawed(move) &&
  h("abbr", { class: `flaw ${move.judgement}`, title: lookUp(t.review.judgements, move.judgement) }, lookUp(SIGNS, move.judgement));

/**
 * Groups seats that win together: each team, or each seat alone.
 * @type {<S extends SeatOnBoard>(seats: S[]) => S[][]}
 */
export const sidesOf = (seats) => seats
  .map((seat) => seats.filter((other) => other === seat || (seat.team !== null && other.team === seat.team)))
  .filter((side, i) => side[0] === seats[i]);

/** @type {(move: ReviewedMove, side: Seat[]) => boolean} */
export const isBy = (move, side) => side.some(({ seat }) => seat === move.seat);

/**
 * A side's chance of finishing first before a move and after it. A review has none from before the first move.
 * @type {(moves: ReviewedMove[], ply: number, side: Seat[]) => {before?: number, after: number}}
 */
export const changeAt = (moves, ply, [{ seat }]) => ({ before: moves[ply - 2]?.chances[seat], after: moves[ply - 1].chances[seat] });

/**
 * A side's flawed moves, and the rival's move that hurt it most if that did much. The steepest fall in its chance comes first.
 * @param {ReviewedMove[]} moves
 * @param {Seat[]} side
 * @param {(ply: number) => boolean} isRacing The chance of a side that has gone out falls at the next move, which is not to blame.
 */
export function setbacksOf(moves, side, isRacing) {
  /** @param {ReviewedMove} move */
  function fall({ ply }) {
    const { after, before = after } = changeAt(moves, ply, side);
    return Math.max(0, Math.round(100 * (before - after)) / 100);
  }
  const sorted = moves.toSorted((a, b) => fall(b) - fall(a) || b.loss - a.loss);
  const rivals = sorted.find((move) => !isBy(move, side) && fall(move) >= STEEP_FALL && isRacing(move.ply));
  return sorted.filter((move) => (isBy(move, side) ? isFlawed(move) : move === rivals));
}
