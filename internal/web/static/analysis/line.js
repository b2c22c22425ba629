// The moves played on an analysis board, and the position that the user is at.
import { applyMove, corners, holeIndex, legalMoves } from "/kit/rules.js";

/**
 * @typedef {object} Step
 * @property {string} position
 * @property {(LegalMove & {ply: number, seat: number, corner: string}) | null} move that led to it
 * @property {string} [departed] the corner whose marbles left the board, if that led to it instead
 * @property {number} seat the one to move
 * @property {boolean} chosen Someone chose that seat, so it keeps the turn even without a move to make.
 * @property {LegalMove[]} [legal] its moves, once they have been listed
 */

/**
 * The corners that have marbles in a position.
 * @param {string} position
 */
export const cornersIn = (position) => corners.filter((_, digit) => position.includes(String(digit)));

export class Line {
  index = 0;

  /**
   * @param {Pick<Required<RuleOptions>, "layout" | "board" | "extended_jumps" | "target_lock" | "anti_spoiling">} rules
   * @param {SeatOnBoard[]} seats
   * @param {string} position
   */
  constructor(rules, seats, position) {
    this.rules = rules;
    this.seats = seats;
    /** @type {Step[]} */
    this.steps = [{ position, move: null, seat: 0, chosen: false }];
  }

  get last() {
    return this.steps.length - 1;
  }

  get step() {
    return this.steps[this.index];
  }

  /** @param {number} index */
  seek(index) {
    this.index = Math.max(0, Math.min(this.last, index));
  }

  /** @param {number} seat */
  giveTurn(seat) {
    Object.assign(this.step, { seat, chosen: true, legal: undefined });
  }

  /**
   * The marble in a hole and its seat, if there is one.
   * @param {string} name
   */
  marbleIn(name) {
    const corner = corners[Number(this.step.position[holeIndex(name)])];
    const seat = this.seats.findIndex(({ sets }) => sets.some((set) => set.corner === corner));
    return seat < 0 ? undefined : { seat, corner };
  }

  /**
   * Goes on with a move. The moves that followed are kept only if it is the first of them.
   * @param {LegalMove} move
   */
  play(move) {
    const marble = this.marbleIn(move.from);
    if (!marble) return;
    if (marble.seat !== this.step.seat) this.giveTurn(marble.seat);
    const position = applyMove(this.step.position, move);
    if (this.steps[++this.index]?.position === position) return;
    const ply = this.steps.slice(0, this.index).filter((step) => step.move).length + 1;
    this.steps.splice(this.index, Infinity, { position, move: { ...move, ...marble, ply }, seat: this.#after(marble.seat), chosen: false });
  }

  /**
   * Goes on without a corner's marbles, as a game does when their player goes out.
   * @param {string} corner
   */
  remove(corner) {
    const { position, seat } = this.step;
    this.steps.splice(++this.index, Infinity, { position: position.replaceAll(String(corners.indexOf(corner)), "."), move: null, departed: corner, seat, chosen: false });
  }

  /** Lists the legal moves of the present position. The turn passes over seats that have none. */
  listMoves() {
    const { step, rules } = this;
    for (let { seat } = step; !step.legal; seat = this.#after(seat)) {
      const moves = legalMoves({ rules, position: step.position, seat });
      if (moves.length > 0 || step.chosen || this.#after(seat) === step.seat) Object.assign(step, { seat, legal: moves });
    }
  }

  /** @param {number} seat */
  #after(seat) {
    return (seat + 1) % this.seats.length;
  }
}
