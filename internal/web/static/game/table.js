// The parts that a game and its replay both have around the board.
import { h } from "../ui/dom.js";
import { settingsWords } from "../words/games.js";
import { t } from "../words/language.js";

/** A headline and a line under it, which screen readers say when they change. */
export function statusHeader() {
  const [title, detail] = [h("h1"), h("p")];
  return { title, detail, element: h("header", { class: "status", "aria-live": "polite", "aria-atomic": "true" }, title, detail) };
}

/** @param {Game} game */
export function settingsChips(game) {
  return h("ul", { class: "chips", "aria-label": t.game.settings }, ...settingsWords(game).map((words) => h("li", {}, words)));
}
