// Lets the user choose one of the legal moves, by pointer or by keyboard: first a marble, then where it goes.
import { fill, svg } from "../ui/dom.js";
import { moveText } from "../words/games.js";
import { t } from "../words/language.js";

/** @import { Board } from "./board.js" */

/**
 * @typedef {object} Listener
 * @property {(move: LegalMove) => void} play
 * @property {() => void} [touch] The user is about to choose, so the board must show the position of the moves on offer.
 * @property {(hole: string, picked: string | null) => void} refuse The user chose a hole that is part of no move.
 */

/** How far from a hole's centre a tap still counts. It always means the nearest hole, legal or not. */
const REACH = 0.7;

export class Picker {
  #board;
  #listener;
  #buttons = svg("g");
  /** @type {LegalMove[]} */
  #moves = [];
  /** @type {string | null} */
  #picked = null;
  /** @type {LegalMove | null} */
  #suggested = null;
  /** The hole that Tab leads to. */
  #cursor = "";
  /** @type {{hole: string | undefined} | null} Where the pointer went down. */
  #pressed = null;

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
    element.append(this.#buttons);
    element.addEventListener("turn", () => this.#pick(this.#picked, this.#cursor));
    // Phones move a click to the nearest thing that looks clickable, so only the press tells where the finger was.
    element.addEventListener("pointerdown", (event) => (this.#pressed = { hole: this.#holeUnder(event) }));
    element.addEventListener("pointercancel", () => (this.#pressed = null));
    element.addEventListener("click", (event) => this.#click(event));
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
    this.#pick(null);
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

  /** @param {MouseEvent} event */
  #click({ target }) {
    // A screen reader may click a button without a pointer.
    const button = target instanceof Element ? target.closest("[data-hole]") : null;
    const hole = this.#pressed ? this.#pressed.hole : button?.getAttribute("data-hole");
    this.#pressed = null;
    this.#choose(hole ?? undefined);
  }

  /** @param {string | undefined} hole */
  #choose(hole) {
    this.#listener.touch?.();
    const move = this.#destinations().find(({ to }) => to === hole);
    if (move) {
      this.#cursor = move.to;
      this.offer([]);
      this.#listener.play(move);
    } else if (!hole || (hole === this.#picked && hole !== this.#suggested?.from)) {
      this.#pick(null);
    } else if (this.#moves.some(({ from }) => from === hole)) {
      this.#pick(hole);
    } else {
      this.#listener.refuse(hole, this.#picked);
    }
  }

  #destinations() {
    return this.#moves.filter(({ from }) => from === this.#picked);
  }

  /** The holes that the arrow keys visit, in reading order. */
  #stops() {
    const names = this.#picked ? this.#destinations().map(({ to }) => to) : this.#moves.map(({ from }) => from);
    return [...new Set(names)]
      .map((name) => this.#board.hole(name))
      .sort((a, b) => Math.round(a.y - b.y) || a.x - b.x);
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
    fill(this.#buttons,
      ...[...new Set(this.#moves.map((move) => move.from))].map((name) =>
        this.#button(name, name === from ? "movable picked" : "movable", t.board.marble(name))),
      ...this.#destinations().map((move) => this.#button(move.to, "destination", t.board.destination(moveText(move)), move)));
    this.#buttons.dataset.color = piece?.dataset.color ?? "";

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
    for (const element of this.#buttons.querySelectorAll("g")) {
      element.tabIndex = element.dataset.hole === name ? 0 : -1;
      if (take && element.tabIndex === 0) element.focus({ preventScroll: true });
    }
  }

  /** @param {MouseEvent} event */
  #holeUnder(event) {
    const point = this.#board.pointAt(event);
    const [nearest] = byDistance(this.#board.holes(), point);
    return distance(nearest, point) < REACH ? nearest.name : undefined;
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
    this.#preview(this.#destinations().find(({ to }) => to === this.#cursor));
  }
}

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @type {(holes: Hole[], from: Point) => Hole[]} */
const byDistance = (holes, from) => holes.toSorted((a, b) => distance(a, from) - distance(b, from));
