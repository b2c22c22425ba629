// Lets the user choose one of the legal moves, by pointer or by keyboard: first a marble, then where it goes.
import { fill, svg } from "../ui/dom.js";
import { moveText } from "../ui/words.js";

/** @import { Board } from "./board.js" */

/** How far from a hole's centre a tap still counts, as a finger is wider than a hole on a phone. */
const REACH = 0.7;

export class Picker {
  #board;
  #buttons = svg("g");
  /** @type {LegalMove[]} */
  #moves = [];
  /** @type {(move: LegalMove) => void} */
  #play = () => {};
  /** @type {string | null} */
  #picked = null;
  /** The hole that Tab leads to. */
  #cursor = "";

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    const { element } = board;
    element.role = "application";
    element.ariaLabel = "The board. Arrow keys choose, Enter picks a marble or a hole, and Escape puts the marble back.";
    element.tabIndex = -1;
    element.append(this.#buttons);
    element.addEventListener("click", (event) => this.#choose(this.#holeUnder(event)));
    element.addEventListener("keydown", (event) => this.#press(event));
  }

  /**
   * @param {LegalMove[]} moves
   * @param {(move: LegalMove) => void} play is called with the one chosen
   */
  offer(moves, play) {
    this.#moves = moves;
    this.#play = play;
    this.#pick(null);
  }

  withdraw() {
    this.offer([], () => {});
  }

  /**
   * Picks up a move's marble and points out its path. Returns false if the move is not on offer.
   * @param {LegalMove} move
   */
  suggest(move) {
    if (!this.#moves.some(({ from, to }) => from === move.from && to === move.to)) return false;
    this.#pick(move.from, move.to);
    this.#focus(move.to);
    this.#board.showPreview(move.path);
    return true;
  }

  /** @param {string | undefined} hole */
  #choose(hole) {
    const move = this.#destinations().find(({ to }) => to === hole);
    if (move) {
      const play = this.#play;
      this.#cursor = move.to;
      this.withdraw();
      play(move);
    } else {
      this.#pick(hole && hole !== this.#picked ? hole : null);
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
    this.#board.showPreview(undefined);
    fill(this.#buttons,
      ...[...new Set(this.#moves.map((move) => move.from))].map((name) =>
        this.#button(name, name === from ? "movable picked" : "movable", `Marble on ${name}`)),
      ...this.#destinations().map((move) => this.#button(move.to, "destination", `Move ${moveText(move)}`, move)));
    this.#buttons.dataset.color = piece?.dataset.color ?? "";

    const stops = this.#stops();
    const start = stops.find(({ name }) => name === cursor) ?? stops[0];
    if (start) this.#focus(start.name, hadFocus);
  }

  /** @type {(name: string, look: string, label: string, move?: LegalMove) => SVGElement} */
  #button(name, look, label, move) {
    return svg("g", {
      class: look, role: "button", tabindex: -1, "data-hole": name,
      transform: `translate(${this.#board.hole(name).x} ${this.#board.hole(name).y})`,
      onpointerenter: () => move && this.#board.showPreview(move.path),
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
    const hit = event.target instanceof Element && event.target.closest("[data-hole]")?.getAttribute("data-hole");
    if (hit) return hit;
    const tap = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.#board.element.getScreenCTM()?.inverse());
    const names = [...this.#moves.map(({ from }) => from), ...this.#destinations().map(({ to }) => to)];
    const [closest] = byDistance(names.map((name) => this.#board.hole(name)), tap);
    return closest && distance(closest, tap) < REACH ? closest.name : undefined;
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
    this.#board.showPreview(this.#destinations().find(({ to }) => to === this.#cursor)?.path);
  }
}

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @type {(holes: Hole[], from: Point) => Hole[]} */
const byDistance = (holes, from) => holes.toSorted((a, b) => distance(a, from) - distance(b, from));
