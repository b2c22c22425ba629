// How two players have done against each other, and their games.
import { client, isMine, me } from "../api/client.js";
import { gameCards } from "../game/card.js";
import { linkButton } from "../ui/controls.js";
import { h, setTitle } from "../ui/dom.js";
import { PagedList } from "../ui/paged-list.js";
import { playerName } from "../words/games.js";
import { t } from "../words/language.js";
import { bests } from "./figures.js";
import { playerLink } from "./names.js";

/**
 * Leads to the user's head-to-head with another player. A visitor has none.
 * @type {(opponent: PlayerSummary, label?: string) => HTMLElement | null}
 */
export function compareButton(opponent, label = t.players.compareWith(playerName(opponent))) {
  const user = me();
  return user ? linkButton(label, `#/players/${user.id}?opponent=${opponent.id}`, { symbol: "friends" }) : null;
}

/**
 * One of those for each player whom the user met in a finished game.
 * @param {Game} game
 */
export function compareButtons({ result, seats }) {
  const sideOf = (/** @type {Seat} */ seat) => seat.team ?? seat.seat;
  const ownSides = new Set(seats.filter(isMine).map(sideOf));
  if (!result || ownSides.size !== 1) return [];
  const opponents = seats.flatMap((seat) => (seat.player && !seat.player.deleted && !ownSides.has(sideOf(seat)) ? [seat.player] : []));
  return [...new Map(opponents.map((player) => [player.id, player])).values()].map((player) => compareButton(player));
}

/** @param {Route} route */
export async function headToHeadScreen(route) {
  const { id, query, signal } = route;
  const other = query.get("opponent") ?? "";
  /** @type {(id: string, opponent: string) => Promise<PlayerStats>} */
  const against = (id, opponent) => client.api("GET /v1/players/{id}/stats", { path: { id }, query: { opponent }, signal });
  const [left, right] = await Promise.all([against(id, other), against(other, id)]);
  const games = new PagedList(h("ul", { class: "games" }), t.players.neverMet, route);
  await games.open(gameCards({ player: id, opponent: other, order: "finished" }));

  /** @type {(title: string, ...values: Child[]) => HTMLElement} */
  const row = (title, ...values) => h("tr", {}, h("th", { scope: "row" }, title), ...values.map((value) => h("td", {}, value)));
  const rightBests = bests(right);
  setTitle(t.players.headToHead);
  return h("div", { class: "page player head-to-head" },
    h("h1", {}, t.players.headToHead),
    h("div", { class: "panel" }, h("table", {},
      h("tr", {}, h("td", {}), ...[left, right].map(({ player }) => h("th", { scope: "col" }, playerLink(player)))),
      row(t.players.ahead, h("b", {}, String(left.won)), h("b", {}, String(right.won))),
      row(t.players.drawn, String(left.drawn), String(right.drawn)),
      ...bests(left).map(([title, value], i) => row(title, value, rightBests[i][1])))),
    h("small", {}, t.players.aheadHelp),
    h("h2", {}, t.players.games),
    games.element);
}
