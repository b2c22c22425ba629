// Plays what has happened on the board, step by step. It only ever trails the game, and can be cut short at any moment.
import { HOP_MS } from "../board/board.js";

/** @import { Board } from "../board/board.js" */
/** @import { Step } from "./state.js" */

/** After more steps than this, as on coming back online, the board jumps to the present. So it does after a takeback. */
const MOST_STEPS = 12;
const LONGEST_MOVE_MS = 1000;
/** The time that the steps still to come are fitted into: less when the user's turn has begun. */
const BACKLOG_MS = { watching: 3000, toMove: 1200 };

export class Playback {
  #board;
  #drawPresent;
  /** @type {Step[]} The first is under way. */
  #queue = [];
  #backlogMs = BACKLOG_MS.watching;

  /**
   * @param {Board} board
   * @param {() => void} drawPresent is called whenever there is nothing left to play
   */
  constructor(board, drawPresent) {
    this.#board = board;
    this.#drawPresent = drawPresent;
  }

  /**
   * @param {Step[]} steps
   * @param {boolean} toMove whether the user is to move after them
   */
  add(steps, toMove) {
    const idle = this.#queue.length === 0;
    this.#backlogMs = toMove ? BACKLOG_MS.toMove : BACKLOG_MS.watching;
    this.#queue.push(...steps);
    if (this.#queue.length > MOST_STEPS || steps.some((step) => "backTo" in step)) this.skip();
    else if (idle) this.#run(this.#queue);
  }

  /** Jumps to the present. */
  skip() {
    if (this.#queue.length === 0) return;
    this.#queue = [];
    this.#drawPresent();
  }

  /** @param {Step[]} queue */
  async #run(queue) {
    while (queue.length > 0) {
      const [step] = queue;
      if ("path" in step) {
        const hopMs = Math.min(HOP_MS, this.#backlogMs / queue.reduce((sum, each) => sum + hops(each), 0));
        const duration = Math.min(LONGEST_MOVE_MS, hopMs * hops(step));
        this.#backlogMs = Math.max(0, this.#backlogMs - duration);
        await this.#board.move(step.path, duration);
        if (queue !== this.#queue) return;
      } else if ("holes" in step) {
        this.#board.clear(step.holes);
      }
      queue.shift();
    }
    this.#drawPresent();
  }
}

/** @param {Step} step */
const hops = (step) => ("path" in step ? step.path.length - 1 : 0);
