// A line chart that fills any width. It is only a picture, so whoever shows one also gives its facts as text.
import { svg } from "./dom.js";

/** @typedef {{from: number, to: number}} Span */

/**
 * @param {object} chart
 * @param {string} chart.label what a screen reader says in its place
 * @param {(Point & {mark?: string})[]} chart.points from left to right. One with a mark gets a dot of that class.
 * @param {Span} chart.across
 * @param {Span} chart.up The area between the line and 0, or the edge nearest to 0, is shaded.
 * @param {number[]} [chart.ticks] values on the axis besides its ends
 * @param {(y: number) => string} chart.tick words the values on the axis
 * @param {(x: number) => void} [chart.choose] hears where the chart was pressed
 */
export function lineChart({ label, points, across, up, ticks = [], tick, choose }) {
  /** @param {number} x */
  const left = (x) => (100 * (x - across.from)) / (across.to - across.from);
  /** @param {number} y */
  const top = (y) => (100 * (up.to - Math.max(up.from, Math.min(up.to, y)))) / (up.to - up.from);
  const line = points.map(({ x, y }) => `${left(x)},${top(y)}`).join(" ");
  const [first, last] = [points[0], points[points.length - 1]];
  const cursor = svg("line", { class: "cursor", y2: "100%", visibility: "hidden" });

  // Only the line is stretched to fit. The rest is placed by percentages, so dots stay round and type keeps its size.
  const element = svg("svg", { class: choose ? "chart pressable" : "chart", role: "img", "aria-label": label },
    ...[up.from, ...ticks, up.to].map((y) => svg("g", { class: y === 0 ? "tick zero" : "tick" },
      svg("line", { x2: "100%", y1: `${top(y)}%`, y2: `${top(y)}%` }),
      svg("text", { x: -8, y: `${top(y)}%`, dy: "0.35em" }, tick(y)))),
    first && svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", overflow: "visible" },
      svg("polygon", { points: `${left(first.x)},${top(0)} ${line} ${left(last.x)},${top(0)}` }),
      svg("polyline", { points: line })),
    cursor,
    ...points.map(({ x, y, mark }) => mark !== undefined && svg("circle", { class: mark, cx: `${left(x)}%`, cy: `${top(y)}%`, r: 4.5 })));

  element.addEventListener("click", ({ clientX }) => {
    const box = element.getBoundingClientRect();
    choose?.(across.from + ((clientX - box.left) / box.width) * (across.to - across.from));
  });

  /** @param {number} x */
  function pointAt(x) {
    cursor.removeAttribute("visibility");
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, `${left(x)}%`);
  }
  return { element, pointAt };
}
