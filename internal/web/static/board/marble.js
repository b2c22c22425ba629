// Draws one marble, with the gradients and symbols that index.html defines.
import { setText, svg } from "../ui/dom.js";

/** @param {Pick<MarbleSet, "corner" | "color">} set */
export function marble({ corner, color }) {
  return svg("g", { class: "marble", "data-color": color, "data-corner": corner },
    svg("circle", { r: 0.48, cx: 0.03, cy: 0.1, fill: "url(#shadow)" }),
    svg("g", { class: "ball" },
      svg("circle", { class: "glass", r: 0.4 }),
      svg("circle", { r: 0.4, fill: "url(#gloss)" }),
      svg("use", { class: "symbol", href: `#symbol-${corner}`, transform: "scale(.021)" })));
}

/**
 * A hole's name. It is set large and scaled down, because browsers draw very small type badly or not at all.
 * @param {string} name
 */
export const nameTag = (name) => svg("text", { class: "hole-name", y: 6, transform: "scale(.02)", "aria-hidden": "true" }, name);

/**
 * Gives a marble the name of its hole, which shows while the board shows names.
 * @type {(piece: SVGElement, name: string) => void}
 */
export function labelMarble(piece, name) {
  const tag = piece.querySelector("text");
  if (tag) setText(tag, name);
  else piece.querySelector(".ball")?.append(nameTag(name));
}

/**
 * A marble to put beside text.
 * @param {Pick<MarbleSet, "corner" | "color">} set
 */
export function marbleIcon(set) {
  return svg("svg", { class: "marble-icon", viewBox: "-.5 -.46 1 1.06", "aria-hidden": "true" }, marble(set));
}
