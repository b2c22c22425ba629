// Parts of a player's statistics, which their page and a head-to-head both show.
import { h } from "../ui/dom.js";
import { t } from "../words/language.js";

/** @type {(title: string, value: Child, note?: string | false) => HTMLElement} */
export const figure = (title, value, note) => h("div", { class: "panel" }, h("dt", {}, title), h("dd", {}, value, note && h("small", {}, note)));

/**
 * A player's streak and bests. Each best leads to its game.
 * @type {(stats: PlayerStats) => [title: string, value: Child][]}
 */
export const bests = ({ streak, fastest_win: win, longest_jump: jump }) => [
  [t.players.streak, String(streak)],
  [t.players.fastestWin, win ? h("a", { class: "name", href: `#/replay/${win.game_id}` }, t.card.moves(win.moves)) : "–"],
  [t.players.longestJump, jump ? h("a", { class: "name", href: `#/replay/${jump.game_id}?ply=${jump.ply}` }, t.players.jumps(jump.jumps)) : "–"],
];
