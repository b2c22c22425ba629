// Lets the user choose one of the legal moves, by tapping, dragging or keyboard: first a marble, then where it goes.
import { fill, svg } from "../ui/dom.js";
import { moveText } from "../words/games.js";
import { t } from "../words/language.js";
import { byDistance, watchGestures } from "./gestures.js";

/** @import { Board } from "./board.js" */

/**
 * @typedef {object} Listener
 * @property {(move: LegalMove, dropped: boolean) => void} play A marble that was dropped is already where it goes.
 * @property {() => void} [touch] The user is about to choose, so the board must show the position of the moves on offer.
 * @property {(hole: string, picked: string | null) => void} refuse The user chose a hole that is part of no move.
 */

export class Picker {
  #board;
  #listener;
  /** The marbles' buttons outlive a pick, since to remove one would end a touch that began on it. */
  #marbleButtons = svg("g");
  #holeButtons = svg("g");
  /** @type {LegalMove[]} */
  #moves = [];
  /** @type {string | null} */
  #picked = null;
  /** @type {LegalMove | null} */
  #suggested = null;
  /** The hole that Tab leads to. */
  #cursor = "";

  /**
   * @param {Board} board
   * @param {Listener} listener
   */
  constructor(board, listener) {
    this.#board = board;
    this.#listener = listener;
    const { element } = board;
    element.role = "application";
    element.ariaLabel = t.board.keys;
    element.tabIndex = -1;
    element.append(this.#marbleButtons, this.#holeButtons);
    element.addEventListener("turn", () => this.#redraw(this.#picked, this.#cursor));
    watchGestures(board, {
      tap: (hole) => this.#choose(hole),
      mayDrag: (hole) => this.#isMovable(hole),
      lift: (hole) => {
        listener.touch?.();
        this.#pick(hole);
      },
      dragOver: (hole) => this.#preview(this.#moveTo(hole)),
      // A marble that is dropped where it cannot go stays picked.
      drop: (hole) => hole && !board.marbleIn(hole) && this.#choose(hole, true),
    });
    element.addEventListener("keydown", (event) => this.#press(event));
  }

  /**
   * Offering the same list again leaves the user's choice so far alone.
   * @param {LegalMove[]} moves
   */
  offer(moves) {
    if (moves === this.#moves) return;
    this.#moves = moves;
    this.#suggested = null;
    this.#redraw(null, this.#picked ?? this.#cursor);
  }

  /**
   * Picks up a move's marble and points out its path, which stays until other moves are offered.
   * @param {LegalMove} move
   */
  suggest(move) {
    this.#listener.touch?.();
    this.#suggested = move;
    this.#pick(move.from, move.to);
    this.#focus(move.to);
  }

  /** @param {string | undefined} hole */
  #choose(hole, dropped = false) {
    this.#listener.touch?.();
    const move = this.#moveTo(hole);
    if (move) {
      this.#cursor = move.to;
      this.offer([]);
      this.#listener.play(move, dropped);
    } else if (!hole || (hole === this.#picked && hole !== this.#suggested?.from)) {
      this.#pick(null);
    } else if (this.#isMovable(hole)) {
      this.#pick(hole);
    } else {
      this.#listener.refuse(hole, this.#picked);
    }
  }

  #destinations() {
    return this.#moves.filter(({ from }) => from === this.#picked);
  }

  /** @param {string} hole */
  #isMovable(hole) {
    return this.#moves.some(({ from }) => from === hole);
  }

  /** @param {string | undefined} hole */
  #moveTo(hole) {
    return this.#destinations().find(({ to }) => to === hole);
  }

  /** The holes that the arrow keys visit, in reading order. */
  #stops() {
    const names = this.#picked ? this.#destinations().map(({ to }) => to) : this.#moves.map(({ from }) => from);
    return [...new Set(names)]
      .map((name) => this.#board.hole(name))
      .sort((a, b) => Math.round(a.y - b.y) || a.x - b.x);
  }

  /**
   * Makes all the buttons anew.
   * @type {(from: string | null, cursor: string) => void}
   */
  #redraw(from, cursor) {
    const { element } = this.#board;
    if (element.contains(document.activeElement)) element.focus({ preventScroll: true });
    fill(this.#marbleButtons, ...[...new Set(this.#moves.map((move) => move.from))].map((name) => this.#button(name, "movable", t.board.marble(name))));
    this.#pick(from, cursor);
  }

  /**
   * @param {string | null} from
   * @param {string} [cursor]
   */
  #pick(from, cursor = this.#picked ?? this.#cursor) {
    const { element } = this.#board;
    const hadFocus = element.contains(document.activeElement);
    element.querySelector(".lifted")?.classList.remove("lifted");
    this.#picked = from;
    const piece = from ? this.#board.marbleIn(from) : undefined;
    piece?.classList.add("lifted");

    if (hadFocus) element.focus({ preventScroll: true }); // holds it while there are no buttons
    this.#preview(undefined);
    for (const button of this.#marbleButtons.children) button.classList.toggle("picked", button.getAttribute("data-hole") === from);
    fill(this.#holeButtons, ...this.#destinations().map((move) => this.#button(move.to, "destination", t.board.destination(moveText(move)), move)));
    this.#holeButtons.dataset.color = piece?.dataset.color ?? "";

    const stops = this.#stops();
    const start = stops.find(({ name }) => name === cursor) ?? stops[0];
    if (start) this.#focus(start.name, hadFocus);
  }

  /** @param {LegalMove | undefined} move */
  #preview(move) {
    this.#board.showPreview((move ?? this.#suggested)?.path);
  }

  /** @type {(name: string, look: string, label: string, move?: LegalMove) => SVGElement} */
  #button(name, look, label, move) {
    return svg("g", {
      class: look, role: "button", tabindex: -1, "data-hole": name,
      transform: `translate(${this.#board.hole(name).x} ${this.#board.hole(name).y})`,
      onpointerenter: () => move && this.#preview(move),
      onpointerleave: () => move && this.#preview(undefined),
    }, svg("title", {}, label), svg("circle", { class: "halo", r: 0.5 }), move && svg("circle", { class: "spot", r: 0.17 }));
  }

  /** @param {string} name */
  #focus(name, take = true) {
    this.#cursor = name;
    for (const element of [this.#marbleButtons, this.#holeButtons].flatMap((group) => [...group.querySelectorAll("g")])) {
      element.tabIndex = element.dataset.hole === name ? 0 : -1;
      if (take && element.tabIndex === 0) element.focus({ preventScroll: true });
    }
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const stops = this.#stops();
    if (stops.length === 0 || event.altKey || event.ctrlKey || event.metaKey) return;
    const i = Math.max(0, stops.findIndex(({ name }) => name === this.#cursor));
    const here = stops[i];
    /** @param {Hole | undefined} hole */
    const go = (hole) => hole && this.#focus(hole.name);
    switch (event.key) {
      case "ArrowLeft": go(stops.at(i - 1)); break;
      case "ArrowRight": go(stops[(i + 1) % stops.length]); break;
      case "ArrowUp": go(byDistance(stops.filter(({ y }) => y < here.y - 0.5), here)[0]); break;
      case "ArrowDown": go(byDistance(stops.filter(({ y }) => y > here.y + 0.5), here)[0]); break;
      case "Enter": case " ": this.#choose(here.name); break;
      case "Escape": this.#pick(null); break;
      default: return;
    }
    event.preventDefault();
    this.#preview(this.#moveTo(this.#cursor));
  }
}
