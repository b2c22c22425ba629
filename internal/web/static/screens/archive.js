// Past games. The filters are those of GET /v1/games, and are kept in the address so that a search can be shared.
import { getLayouts, listGames } from "../api/games.js";
import { me } from "../api/session.js";
import { button, field, select } from "../ui/controls.js";
import { fill, h, setTitle } from "../ui/dom.js";
import { gameCard } from "../ui/game-card.js";
import { ENDINGS, layoutWords } from "../ui/words.js";

const PAGE_SIZE = "18";

/** @param {Route} route */
export async function archiveScreen({ query, signal }) {
  const layouts = await getLayouts();
  /** @type {(label: string, name: string, ...options: string[][]) => HTMLElement} */
  const choice = (label, name, ...options) => field(label, select(name, options, query.get(name)));
  /** @type {(label: string, name: string) => HTMLElement} */
  const day = (label, name) => field(label, h("input", { type: "date", name, value: query.get(name), max: "9998-12-31" }));

  const form = h("form", { onchange: search, onsubmit: (event) => event.preventDefault() },
    h("div", { class: "filters" },
      choice("Players", "whose", ["", "Everyone"], ...(me() ? [["player", "My games"], ["winner", "My wins"]] : [])),
      choice("Status", "status", ["", "Finished"], ["active", "In play"], ["waiting", "Waiting"], ["aborted", "Called off"]),
      choice("Layout", "layout", ["", "Any"], ...layouts.map(({ name }) => [name, layoutWords(name)[0]])),
      choice("Ending", "reason", ["", "Any"], ...Object.entries(ENDINGS))),
    h("details", { open: ["extended_jumps", "rated", "since", "until"].some((name) => query.has(name)) },
      h("summary", {}, "More filters"),
      h("div", { class: "filters" },
        choice("Jumps", "extended_jumps", ["", "Any"], ["false", "Standard"], ["true", "Long"]),
        choice("Rating", "rated", ["", "Any"], ["true", "Rated"], ["false", "Casual"]),
        day("From", "since"),
        day("To", "until"))));
  const list = h("ul", { class: "games" });
  const more = h("div", { class: "more" });
  let current = new AbortController();

  const chosen = () => Object.fromEntries([...new FormData(form)].filter(([, value]) => value).map(([name, value]) => [name, String(value)]));

  function search() {
    history.replaceState(null, "", `#/games?${new URLSearchParams(chosen())}`);
    return load(null);
  }

  /** @param {string | null} cursor */
  async function load(cursor) {
    current.abort();
    current = new AbortController();
    const page = await listGames({ ...apiFilters(chosen()), ...(cursor && { cursor }) }, AbortSignal.any([signal, current.signal]));
    const cards = await Promise.all(page.items.map(gameCard));
    if (cursor) {
      list.append(...cards);
      cards[0]?.querySelector("a")?.focus({ preventScroll: true });
    } else {
      fill(list, ...cards, cards.length === 0 && h("li", { class: "empty" }, "No games match."));
    }
    fill(more, page.next_cursor && button("Show more", () => load(page.next_cursor)));
  }

  await load(null);
  setTitle("Archive");
  return h("div", { class: "archive" }, h("h1", {}, "Archive"), form, list, more);
}

/**
 * @param {Record<string, string>} choices
 * @returns {Record<string, string>}
 */
function apiFilters({ whose, since, until, ...others }) {
  const id = me()?.id;
  return {
    status: "finished",
    limit: PAGE_SIZE,
    ...others,
    ...(whose && id && { [whose]: id }),
    ...(since && { since: new Date(`${since}T00:00`).toISOString() }),
    ...(until && { until: new Date(`${until}T24:00`).toISOString() }),
  };
}
