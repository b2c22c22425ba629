// Lets the user choose one of the legal moves, by tapping, dragging or keyboard: first a marble, then where it goes.
import { fill, svg } from "../ui/dom.js";
import { moveText } from "../words/games.js";
import { t } from "../words/language.js";

/** @import { Board } from "./board.js" */

/**
 * @typedef {object} Listener
 * @property {(move: LegalMove, dropped: boolean) => void} play A marble that was dropped is already where it goes.
 * @property {() => void} [touch] The user is about to choose, so the board must show the position of the moves on offer.
 * @property {(hole: string, picked: string | null) => void} refuse The user chose a hole that is part of no move.
 */

/** How far from a hole's centre a tap still counts. It always means the nearest hole, legal or not. */
const REACH = 0.7;
/** How far a pointer must go for a press to be a drag. */
const DRAG = 0.45;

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
  /** @type {{hole: string | undefined, point: Point, pointer: number, down: boolean, dragged?: boolean} | null} The latest press. */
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
    element.append(this.#marbleButtons, this.#holeButtons);
    element.addEventListener("turn", () => this.#redraw(this.#picked, this.#cursor));
    // Phones move a click to the nearest thing that looks clickable, so only the press tells where the finger was.
    element.addEventListener("pointerdown", (event) => {
      if (!event.isPrimary || event.button !== 0) return;
      this.#pressed = { hole: this.#holeUnder(event), point: board.pointAt(event), pointer: event.pointerId, down: true };
    });
    element.addEventListener("pointermove", (event) => this.#drag(event));
    element.addEventListener("pointerup", (event) => this.#drop(event));
    element.addEventListener("pointercancel", (event) => this.#drop(event));
    // Safari does not heed touch-action inside an SVG, and would scroll the page.
    element.addEventListener("touchmove", (event) => this.#held() && event.cancelable && event.preventDefault(), { passive: false });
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

  /** @param {MouseEvent} event */
  #click({ target }) {
    // A screen reader may click a button without a pointer.
    const button = target instanceof Element ? target.closest("[data-hole]") : null;
    const { hole, dragged } = this.#pressed ?? { hole: button?.getAttribute("data-hole") ?? undefined, dragged: false };
    this.#pressed = null;
    if (!dragged) this.#choose(hole);
  }

  /** The hole of the movable marble that the pointer is down on. */
  #held() {
    return this.#pressed?.down ? this.#moves.find(({ from }) => from === this.#pressed?.hole)?.from : undefined;
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const [pressed, hole] = [this.#pressed, this.#held()];
    if (!pressed || !hole || event.pointerId !== pressed.pointer) return;
    const point = this.#board.pointAt(event);
    if (!pressed.dragged) {
      if (distance(point, pressed.point) < DRAG) return;
      pressed.dragged = true;
      this.#listener.touch?.();
      this.#pick(hole);
      this.#board.element.setPointerCapture(event.pointerId);
    }
    this.#board.carry(hole, point);
    const under = this.#holeUnder(event);
    this.#preview(this.#destinations().find(({ to }) => to === under));
  }

  /**
   * A marble that is dropped where it cannot go returns, and stays picked.
   * @param {PointerEvent} event
   */
  #drop(event) {
    const pressed = this.#pressed;
    if (!pressed?.down || event.pointerId !== pressed.pointer) return;
    pressed.down = false;
    if (!pressed.dragged || !pressed.hole) return;
    this.#board.carry(pressed.hole);
    const hole = event.type === "pointerup" ? this.#holeUnder(event) : undefined;
    if (hole && !this.#board.marbleIn(hole)) this.#choose(hole, true);
  }

  /** @param {string | undefined} hole */
  #choose(hole, dropped = false) {
    this.#listener.touch?.();
    const move = this.#destinations().find(({ to }) => to === hole);
    if (move) {
      this.#cursor = move.to;
      this.offer([]);
      this.#listener.play(move, dropped);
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
