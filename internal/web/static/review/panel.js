// A game's review, beside its replay: the verdict on the move on show, a graph of the chances, and where they fell.
import { addressOfFrame } from "../analysis/address.js";
import { marbleIcon, viewpoint } from "../game/pictures.js";
import { button, linkButton } from "../ui/controls.js";
import { fill, h, refill, setText } from "../ui/dom.js";
import { tellFailure } from "../ui/notices.js";
import { briefMoveText, moveText, numberText, percentText, seatName, sideName } from "../words/games.js";
import { lookUp, t } from "../words/language.js";
import { chanceGraph } from "./graph.js";
import { findReview, followReview, mayReview, requestReview } from "./job.js";
import { changeAt, flawSign, isBy, isFlawed, setbacksOf, sidesOf } from "./scores.js";

const MOST_SETBACKS = 5;

export class ReviewPanel {
  element = h("section", { class: "panel review", "aria-label": t.review.title, tabindex: -1, hidden: true });
  /** It belongs next to the board, where a phone shows both at once. */
  verdict = h("div", { class: "verdict", hidden: true });
  #remarks = h("p", { "aria-live": "polite", "aria-atomic": "true" });
  #tryBetter = linkButton(t.review.tryBetter, "");
  #progress = h("div", { class: "progress" });
  #graph = h("div");
  #sides = h("div", { class: "sides", role: "group", "aria-label": t.review.view });
  #summary = h("small", { role: "status" });
  #setbacks = h("ol", { class: "choices", "aria-label": t.review.setbacks });
  /** A seat of the side whose chances are shown. */
  #seat;
  /** @type {Review | null} */
  #review = null;
  /** @type {((ply: number) => void) | undefined} */
  #pointAt;
  #opened = false;
  #timeline;
  #listener;
  #signal;

  /**
   * @param {import("../replay/timeline.js").Timeline} timeline
   * @param {{seek: (index: number) => unknown, reveal: (index: number) => void, changed: () => void}} listener
   * @param {AbortSignal} signal
   */
  constructor(timeline, listener, signal) {
    this.#timeline = timeline;
    this.#listener = listener;
    this.#signal = signal;
    this.#seat = viewpoint(timeline.game).seat;
    this.#tryBetter.ariaLabel = t.review.tryBetterLabel;
    fill(this.verdict, this.#remarks, this.#tryBetter);
  }

  /** Once the game is over, shows the review that it has, or offers one. */
  open() {
    const { game } = this.#timeline;
    if (this.#opened || !mayReview(game)) return;
    this.#opened = true;
    findReview(game.id, this.#signal).then((review) => this.#follow(review)).catch(tellFailure);
  }

  get #side() {
    return sidesOf(this.#timeline.game.seats).filter((side) => side.some(({ seat }) => seat === this.#seat))[0];
  }

  /** @param {number | undefined} ply */
  #judged(ply) {
    return ply ? this.#review?.moves[ply - 1] : undefined;
  }

  /** @param {number} ply */
  sign(ply) {
    return flawSign(this.#judged(ply));
  }

  /** The move that should have been played in place of the one on show, if that was flawed. */
  get better() {
    const judged = this.#judged(this.#timeline.frame.move?.ply);
    return judged && isFlawed(judged) ? judged.best : undefined;
  }

  /** Draws what depends on the frame on show. */
  drawFrame() {
    if (!this.#review) return;
    const { game, frame: { ply, move } } = this.#timeline;
    const [judged, better] = [this.#judged(move?.ply), this.better];
    this.#pointAt?.(ply);
    refill(this.#remarks, ...(judged ? this.#remarksOn(judged) : [t.review.lead]).map((text) => h("span", {}, text, " ")));
    this.#tryBetter.hidden = !better;
    if (better) this.#tryBetter.href = addressOfFrame(this.#timeline, better);
    refill(this.#sides, ...sidesOf(game.seats).map((side) => this.#sideButton(side, this.#judged(ply)?.chances[side[0].seat])));
    for (const row of this.#setbacks.querySelectorAll("button")) row.ariaCurrent = row.dataset.key === `setback-${move?.ply}` ? "step" : null;
  }

  /** @param {Review | null} first */
  async #follow(first) {
    const { id } = this.#timeline.game;
    for await (const review of followReview(id, first, this.#signal)) {
      if (this.element.contains(document.activeElement) && !this.#review) this.element.focus({ preventScroll: true });
      if (!review) {
        const ask = async () => this.#follow(await requestReview(id, this.#signal));
        fill(this.element, button(t.review.ask, ask, { symbol: "chart" }));
      } else if (!this.#review) {
        fill(this.element, h("h2", {}, t.review.chances), this.#graph, this.#progress, this.#sides, this.#setbacks, this.#summary);
      }
      this.element.hidden = false;
      this.verdict.hidden = review === null;
      this.element.classList.toggle("panel", review !== null);
      this.#review = review;
      this.#draw();
      this.#listener.changed();
    }
  }

  #draw() {
    if (!this.#review) return;
    const { status, progress, moves, seats } = this.#review;
    const [timeline, side] = [this.#timeline, this.#side];
    const isRacing = (/** @type {number} */ ply) => side.every(({ seat }) => timeline.frames[timeline.indexOf(ply) - 1].states[seat] !== "out");
    const setbacks = setbacksOf(moves, side, isRacing).slice(0, MOST_SETBACKS);
    const flaws = moves.filter((move) => isBy(move, side) && isFlawed(move)).length;
    const average = numberText(side.reduce((sum, { seat }) => sum + (seats[seat]?.average_loss ?? 0), 0) / side.length, 2);
    this.#progress.hidden = status === "done";
    fill(this.#progress, h("progress", { value: progress, "aria-label": t.review.title }));
    setText(this.#summary, status === "done" ? t.review.summary(flaws, average) : status === "queued" ? t.review.queued : t.review.running);
    refill(this.#setbacks, ...setbacks.map((move) => this.#row(move)));
    const { element, pointAt } = chanceGraph(timeline.game, moves, side, setbacks, (ply) => this.#listener.seek(timeline.indexOf(ply)));
    this.#pointAt = pointAt;
    fill(this.#graph, element);
    this.drawFrame();
  }

  /** @type {(side: Seat[], chance: number | undefined) => HTMLElement} */
  #sideButton(side, chance) {
    const onclick = () => {
      this.#seat = side[0].seat;
      this.#draw();
    };
    return h("button", { type: "button", "data-key": `side-${side[0].seat}`, "aria-pressed": String(side[0] === this.#side[0]), onclick },
      h("span", { class: "sets" }, ...side.map(({ sets }) => marbleIcon(sets[0]))),
      h("span", {}, sideName(this.#timeline.game, side)),
      h("b", {}, chance !== undefined && percentText(chance)));
  }

  /** @param {ReviewedMove} judged */
  #row(judged) {
    const { ply, seat, judgement } = judged;
    const { game, frames } = this.#timeline;
    const index = this.#timeline.indexOf(ply);
    const move = /** @type {LegalMove} */ (frames[index].move);
    const own = isBy(judged, this.#side);
    const cause = own ? lookUp(t.review.judgements, judgement) : seatName(game, game.seats[seat]);
    const { before, after } = this.#change(ply);
    const label = t.review.setback(ply, moveText(move), cause ?? "", t.review.change(before, after));
    return h("li", {}, h("button", { type: "button", "data-key": `setback-${ply}`, "aria-label": label, onclick: () => this.#listener.reveal(index) },
      h("span", {}, h("small", {}, `${ply}. `), h("b", {}, briefMoveText(move))),
      h("small", { class: own && `flaw ${judgement}` }, cause),
      h("span", { class: "score" }, before ? `${before} → ${after}` : after)));
  }

  /**
   * What a move did to the chance on show, in percentages. There is no `before` unless it differs.
   * @param {number} ply
   */
  #change(ply) {
    const change = changeAt(this.#review?.moves ?? [], ply, this.#side);
    const [before, after] = [change.before ?? change.after, change.after].map(percentText);
    return { before: before === after ? undefined : before, after };
  }

  /** @param {ReviewedMove} move */
  #remarksOn(move) {
    const judgement = lookUp(t.review.judgements, move.judgement);
    const { before, after } = this.#change(move.ply);
    const chance = t.review.chanceOf(sideName(this.#timeline.game, this.#side), t.review.change(before, after));
    if (!judgement) return [chance];
    return isFlawed(move) ? [t.review.flawed(judgement, numberText(move.loss)), t.review.better(move.best.from, move.best.to), chance] : [t.review.sound(judgement), chance];
  }
}
