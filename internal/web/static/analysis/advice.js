// The bot's best moves in the position on the board.
import { refused } from "/kit/index.js";
import { client, me } from "../api/client.js";
import { marbleIcon } from "../game/pictures.js";
import { sidesOf } from "../review/scores.js";
import { toggle } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { stored } from "../ui/storage.js";
import { briefMoveText, colorName, percentText, signedText } from "../words/games.js";
import { t } from "../words/language.js";
import { Lookup, moveRow } from "./lookup.js";

const BEST_MOVES = 3;
const MOVES_FORESEEN = 2;
/** With the bot's own thinking, this keeps someone who steps through a game near the limit of one hint a second. */
const REST_SECONDS = 0.5;

/** @type {import("../ui/storage.js").Stored<boolean>} */
const choice = stored("advice");

/**
 * @param {import("./line.js").Line} line
 * @param {import("./lookup.js").Hands & {point: (move?: LegalMove) => void}} hands `point` draws the best move
 * @param {AbortSignal} signal
 */
export function advicePanel(line, hands, signal) {
  // A hint needs a token, and merely looking must not make a visitor a guest.
  let wanted = Boolean(me()) && (choice.get() ?? true);
  const lookup = new Lookup(REST_SECONDS, draw, signal);
  const control = toggle("advice", t.analysis.advice, t.analysis.scoreHelp, wanted);
  control.addEventListener("change", () => {
    choice.set((wanted = !wanted));
    suspend();
    update();
  });

  /** @param {Hint | false} hint */
  function draw(hint) {
    if (!hint) return [h("small", {}, t.analysis.noAdvice)];
    const best = hint.alternatives ?? [hint];
    const foreseen = hint.line.slice(1, 1 + MOVES_FORESEEN).map(briefMoveText);
    hands.point(hint.move);
    const rows = best.map(({ move, score, chances }, i) => {
      const [chance, lead] = [percentText(chances[line.step.seat]), signedText(score)];
      return moveRow(move, t.analysis.outlook(chance, lead), hands,
        h("small", {}, i === 0 && foreseen.length > 0 && t.analysis.foreseen(foreseen)),
        h("span", { class: "score" }, h("small", {}, lead), " ", h("span", {}, chance)));
    });
    const sides = sidesOf(line.seats).map((side) => h("li", {},
      h("span", { class: "sets", role: "img", "aria-label": side.map(({ sets }) => colorName(sets[0].color)).join(", ") }, ...side.map(({ sets }) => marbleIcon(sets[0]))),
      percentText(hint.chances[side[0].seat])));
    return [h("ol", { class: "choices" }, ...rows), h("ul", { class: "chances", "aria-label": t.analysis.chances }, ...sides)];
  }

  function suspend() {
    lookup.suspend();
    hands.point();
  }

  function update() {
    const { rules, step: { position, seat, legal } } = line;
    lookup.element.hidden = !wanted;
    if (!wanted || !legal) return;
    const body = { rules, position, seat, top: BEST_MOVES };
    lookup.show(body, async (signal) => legal.length > 0 && client.api("POST /v1/analysis/best-move", { body, signal }).catch((error) => {
      if (refused(error, "invalid_request")) return /** @type {const} */ (false); // the seat is home or out
      throw error;
    }));
  }

  lookup.element.hidden = !wanted;
  return { element: h("section", { class: "panel best-moves", "aria-label": t.analysis.advice }, control, lookup.element), suspend, update };
}
