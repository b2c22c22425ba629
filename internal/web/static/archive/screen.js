// Past games. The filters are kept in the address, under the names of GET /v1/games, so that a search can be shared.
import { getLayouts, me } from "../api/client.js";
import { gameCards } from "../game/card.js";
import { playerFinder } from "../players/finder.js";
import { playerInAddress } from "../players/names.js";
import { sheetButtons } from "../records/save.js";
import { field, linkButton, select } from "../ui/controls.js";
import { fill, h, setTitle } from "../ui/dom.js";
import { PagedList } from "../ui/paged-list.js";
import { setAddress } from "../ui/router.js";
import { layoutWords, playerName } from "../words/games.js";
import { t } from "../words/language.js";

const DAYS = { min: "1970-01-02", max: "9998-12-31" };

/** @param {Route} route */
export async function archiveScreen(route) {
  const { query, signal } = route;
  const role = query.has("winner") ? "winner" : "player";
  const [layouts, named] = await Promise.all([getLayouts(), playerInAddress(query.get(role), signal)]);

  /** @type {(label: string, name: string, ...options: string[][]) => HTMLElement} */
  const choice = (label, name, ...options) => field(label, select(name, options, query.get(name)));
  /** @param {"since" | "until"} name */
  const day = (name) => field(t.fields[name], h("input", { type: "date", name, value: isDay(query.get(name)) && query.get(name), ...DAYS }));
  const any = ["", t.archive.any];

  const whose = select("whose", whoseOptions(named), named && `${role}=${named.id}`);
  const finder = playerFinder(t.players.find, (player) => {
    fill(whose, ...select("", whoseOptions(player)).options);
    whose.value = `player=${player.id}`;
    search();
  }, signal);
  const status = select("status", Object.entries(t.archive.statuses), query.get("status"));
  const order = select("order", Object.entries(t.archive.orders), query.get("order"));
  /** Only a game that is over has an end and a length. */
  const offerOrder = () => (order.disabled = status.value === "active" || status.value === "waiting");
  status.addEventListener("change", offerOrder);
  offerOrder();
  const form = h("form", { onchange: search, onsubmit: (event) => event.preventDefault() },
    h("div", { class: "filters" },
      finder.element,
      field(t.archive.whose, whose),
      field(t.archive.status, status),
      choice(t.setup.layout, "layout", any, ...layouts.map(({ name }) => [name, layoutWords(name).title])),
      choice(t.archive.ending, "reason", any, ...Object.entries(t.endings)),
      field(t.archive.order, order)),
    h("details", { open: ["extended_jumps", "rated", "since", "until"].some((name) => query.has(name)) },
      h("summary", {}, t.archive.more),
      h("div", { class: "filters" },
        choice(t.archive.jumps, "extended_jumps", any, ["false", t.archive.standardJumps], ["true", t.archive.longJumps]),
        choice(t.archive.rating, "rated", any, ["true", t.rules.rated.title], ["false", t.archive.casual]),
        day("since"),
        day("until"))));
  const ignored = h("p", { class: "advice", hidden: [...query].every(([name, value]) => !value || chosen(form)[name] === value) }, t.archive.ignored);
  const list = new PagedList(h("ul", { class: "games" }), t.archive.none, route);

  /** @returns {Promise<void>} */
  function search() {
    ignored.hidden = true;
    setAddress(`#/games?${new URLSearchParams(chosen(form))}`, signal);
    return list.replace(gameCards(apiFilters(chosen(form))));
  }

  await list.open(gameCards(apiFilters(chosen(form))));
  setTitle(t.archive.title);
  return h("div", { class: "page archive" },
    h("header", { class: "page-title" }, h("h1", {}, t.archive.title), linkButton(t.records.import, "#/import")),
    form, ignored, sheetButtons(() => apiFilters(chosen(form)), signal), list.element);
}

/**
 * The choices of whose games to list. A value holds the player's id, so that "My wins" means the same games to everyone.
 * @param {PlayerSummary | null} named
 */
function whoseOptions(named) {
  const players = [me(), named?.id === me()?.id ? null : named].filter((player) => player != null);
  return [["", t.archive.everyone], ...players.flatMap((player) => {
    const name = player === me() ? null : playerName(player);
    return [[`player=${player.id}`, t.archive.gamesOf(name)], [`winner=${player.id}`, t.archive.winsOf(name)]];
  })];
}

/** @param {string | null} text */
const isDay = (text) => text !== null && /^\d{4}-\d\d-\d\d$/.test(text) && text >= DAYS.min && text <= DAYS.max;

/**
 * The form's choices, as they go into the address.
 * @param {HTMLFormElement} form
 * @returns {Record<string, string>}
 */
function chosen(form) {
  return Object.fromEntries([...new FormData(form)]
    .map(([name, value]) => (name === "whose" ? String(value).split("=") : [name, String(value)]))
    .filter(([name, value]) => (name === "since" || name === "until" ? isDay(value) : value)));
}

/**
 * Days become times, from midnight to midnight where the user is.
 * @type {(choices: Record<string, string>) => GameFilters}
 */
function apiFilters({ since, until, ...others }) {
  const end = new Date(`${until}T00:00`);
  end.setDate(end.getDate() + 1);
  return { ...others, ...(since && { since: new Date(`${since}T00:00`).toISOString() }), ...(until && { until: end.toISOString() }) };
}
