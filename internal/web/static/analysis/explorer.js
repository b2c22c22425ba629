// What the archive knows of the position on the board: the moves played, how they turned out, and the games.
import { client, me } from "../api/client.js";
import { gameCard } from "../game/card.js";
import { button, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { PagedList } from "../ui/paged-list.js";
import { playerName } from "../words/games.js";
import { t } from "../words/language.js";
import { Lookup, moveRow } from "./lookup.js";

const REST_SECONDS = 0.1;
const FIRST_MOVES = 6;
const PAGE_SIZE = 4;
const RATINGS = [10, 20, 30];

/**
 * @param {import("./line.js").Line} line
 * @param {import("./lookup.js").Hands} hands
 * @param {PlayerSummary | null} named the player in the address
 * @param {Route} route
 */
export function explorerPanel(line, hands, named, route) {
  const players = [me(), named?.id === me()?.id ? null : named].filter((player) => player != null);
  const whose = select("player",
    [["", t.archive.everyone], ...players.map((player) => [player.id, t.archive.gamesOf(player === me() ? null : playerName(player))])], named?.id);
  const bots = select("bots", [["", t.explorer.anyGames], ["false", t.explorer.withoutBots], ["true", t.explorer.withBots]], route.query.get("bots"));
  const days = select("days", [["", t.explorer.anyTime], ...Object.entries(t.explorer.periods)], route.query.get("days"));
  const rating = select("min_rating", [["", t.explorer.anyRating], ...RATINGS.map((n) => [String(n), t.explorer.ratedFrom(n)])], route.query.get("min_rating"));
  days.ariaLabel = t.explorer.when;
  rating.ariaLabel = t.archive.rating;
  whose.ariaLabel = t.archive.whose;
  bots.ariaLabel = t.explorer.bots;

  const lookup = new Lookup(REST_SECONDS, draw, route.signal);
  const games = new PagedList(h("ul", { class: "games" }), t.archive.none, route);
  const reached = h("section", { class: "reached", "aria-label": t.explorer.games, tabindex: -1, hidden: true }, h("h2", {}, t.explorer.games), games.element);

  /** Whether the user has come back to this screen, and the panel has yet to show what they left. */
  let returning = route.memory.has("rows");
  /** @type {Promise<void> | undefined} */
  let answered;
  /** @type {Promise<void> | undefined} */
  let listed;

  function question() {
    const { rules: { layout, board, extended_jumps, target_lock }, step: { position, seat } } = line;
    return {
      layout, board, extended_jumps, target_lock, position, seat,
      player: whose.value || undefined,
      bots: bots.value ? bots.value === "true" : undefined,
      since: days.value ? midnightBefore(Number(days.value)) : undefined,
      min_rating: rating.value ? Number(rating.value) : undefined,
    };
  }

  /** @param {Exploration} exploration */
  function draw({ games: count, moves }) {
    reached.inert = false;
    reached.hidden = count === 0;
    if (count === 0) return [h("small", {}, t.explorer.none)];
    listed = returning ? games.open(cards(question())) : games.replace(cards(question()));
    if (!returning) route.memory.delete("all moves");

    const rows = moves.map((move) => {
      const [won, drawn] = [move.won, move.drawn].map((n) => (n / move.games).toLocaleString(t.locale, { style: "percent" }));
      return moveRow(move, t.explorer.outcome(move.games, won, drawn), hands,
        h("span", {}, move.games.toLocaleString(t.locale)), h("progress", { max: move.games, value: move.won }), h("span", {}, won), h("span", {}, drawn));
    });
    const list = h("ol", { class: "choices" }, ...(route.memory.has("all moves") ? rows : rows.slice(0, FIRST_MOVES)));
    /** @type {HTMLElement} */
    const more = button(t.common.showMore, () => {
      route.memory.set("all moves", "");
      list.append(...rows.slice(FIRST_MOVES));
      rows[FIRST_MOVES].querySelector("button")?.focus();
      more.remove();
    });
    return [
      h("p", {}, t.explorer.reached(count), " ", h("button", { type: "button", class: "link", onclick: showGames }, t.explorer.listThem)),
      moves.length > 0 && h("div", { class: "columns", "aria-hidden": "true" }, ...t.explorer.columns.map((title) => h("small", {}, title))),
      list,
      rows.length > list.childElementCount && more,
    ];
  }

  /** The list is usually out of sight, below the moves. */
  function showGames() {
    reached.focus({ preventScroll: true });
    reached.scrollIntoView({ block: "nearest" });
  }

  function suspend() {
    lookup.suspend();
    reached.inert = true;
  }

  function update() {
    suspend();
    const query = question();
    if (line.step.legal) answered = lookup.show(query, (signal) => client.api("GET /v1/explorer", { query, signal }));
  }

  /** After Back, it waits until the lists are as long as they were, so that the page can scroll to where it was. */
  async function restored() {
    if (returning) await answered?.then(() => listed);
    returning = false;
  }

  const element = h("section", { class: "panel explorer", "aria-label": t.explorer.title, onchange: update },
    h("h2", {}, t.explorer.title), h("div", { class: "filters" }, whose, bots, days, rating), lookup.element);
  return { element, reached, suspend, update, restored, filters: () => ({ player: whose.value, bots: bots.value, days: days.value, min_rating: rating.value }) };
}

/**
 * The start of the day, where the user is, so many days ago.
 * @param {number} days
 */
function midnightBefore(days) {
  const today = new Date();
  return new Date(today.getFullYear(), today.getMonth(), today.getDate() - days).toISOString();
}

/**
 * @param {Arguments<"GET /v1/explorer">["query"]} query
 * @returns {import("../ui/paged-list.js").Source}
 */
const cards = (query) => async (cursor, signal) => {
  const data = await client.api("GET /v1/explorer/games", { query: { ...query, limit: PAGE_SIZE, cursor }, signal });
  return { rows: await Promise.all(data.items.map(({ game, ply }) => gameCard(game, { ply }))), next: data.next_cursor };
};
