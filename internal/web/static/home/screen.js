// The front page: the games that await the player, ways to start, results, and games to join or watch.
import { client, follow, getLayouts, isMine, me } from "../api/client.js";
import { pause, persist } from "../api/persist.js";
import { friendsSummary } from "../friends/news.js";
import { moverOf } from "../game/actions.js";
import { gameCard } from "../game/card.js";
import { awaitsMyAnswer } from "../game/offers.js";
import { layoutPicture } from "../game/pictures.js";
import { isInvitedTo } from "../game/waiting.js";
import { pushAdvice } from "../push/controls.js";
import { MODES } from "../setup/settings.js";
import { button, linkButton } from "../ui/controls.js";
import { h, refill, setTitle } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { go } from "../ui/router.js";
import { t } from "../words/language.js";
import { latestResults } from "./results.js";

const REFRESH_SECONDS = 10;
const SHELF_SIZE = 6;
/** How long the page waits for its lists, so that they do not push it about as they arrive. */
const SETTLE_SECONDS = 1.5;

/** @param {Route} route */
export async function homeScreen({ signal, fail }) {
  const [awaiting, yours, results] = [t.home.awaiting, t.home.yours, t.home.results].map((title) => shelf(title, { followed: true }));
  const [open, live] = [shelf(t.home.open, { emptyText: t.home.noneOpen }), shelf(t.home.live, {})];

  /** @param {GameFilters} query */
  const search = async (query) => (await persist(() => client.api("GET /v1/games", { query, signal }), signal)).items;

  async function showResults() {
    const player = me();
    if (player) results.show(await persist(() => latestResults(player, SHELF_SIZE, signal), signal));
  }

  /** @type {string | undefined} */
  let unfinished;
  function showMine() {
    if (!client.connection.get().loaded) return;
    const games = client.games.get().filter((game) => !game.finished_at);
    const urgent = [...games.filter(moverOf).toSorted(byDeadline), ...games.filter((game) => !moverOf(game) && (awaitsMyAnswer(game) || isInvitedTo(game)))];
    awaiting.show(urgent);
    yours.show(games.filter((game) => !urgent.includes(game)));
    // A result can only be new if one of these has ended.
    const ids = String(games.map(({ id }) => id).sort());
    if (ids !== unfinished) showResults().catch(fail);
    unfinished = ids;
  }

  /** @param {GameFilters} filters */
  const othersGames = async (filters) => (await search({ ...filters, limit: 4 * SHELF_SIZE })).filter((game) => !game.seats.some(isMine));

  async function followOthers() {
    while (!signal.aborted) {
      const [joinable, active] = await Promise.all([othersGames({ joinable: true }), othersGames({ status: "active" })]);
      open.show(joinable);
      live.show(active.slice(0, SHELF_SIZE));
      do await pause(REFRESH_SECONDS);
      while (document.hidden && !signal.aborted);
      await showResults(); // for their names
    }
  }

  follow(client.games, showMine, signal);
  follow(client.messages, showMine, signal);
  follow(client.connection, showMine, signal);
  followOthers().catch(fail);
  const layouts = await getLayouts();
  await Promise.race([Promise.all([live.filled, me() && results.filled]), pause(SETTLE_SECONDS)]);
  signal.throwIfAborted();
  setTitle(t.home.title);
  return h("div", { class: "home" },
    awaiting.element,
    hero(layoutPicture(layouts.find(({ name }) => name === "six") ?? layouts[0]), signal),
    h("div", { class: "advice notes" },
      friendsSummary(signal),
      pushAdvice(signal),
      me() && !me()?.username && h("p", {}, t.account.guestWarning, " ", h("a", { class: "link", href: "#/account" }, t.account.keepGames))),
    yours.element,
    results.element,
    h("section", { class: "shelf" },
      h("header", { class: "page-title" }, h("h2", {}, t.home.ways),
        h("p", { class: "links" }, h("a", { class: "link", href: "#/friends" }, t.friends.title), h("a", { class: "link", href: "#/tournaments" }, t.tournaments.title))),
      h("ul", { class: "modes" }, ...MODES.map(({ mode, symbol }) => h("li", {},
        h("a", { class: "card", href: `#/new?mode=${mode}`, "data-key": mode }, icon(symbol), h("b", {}, t.modes[mode].title), h("small", {}, t.modes[mode].summary)))))),
    open.element,
    live.element);
}

/** @type {(picture: Element, signal: AbortSignal) => HTMLElement} */
function hero(picture, signal) {
  async function playBot() {
    /** @type {NewGame} */
    const body = { seats: [{ kind: "me", colors: ["blue"] }, { kind: "bot", level: 2 }], first_seat: 0, takebacks: true };
    go(`#/game/${(await client.createGame(body, { signal })).id}`, signal);
  }
  return h("section", { class: "hero" },
    h("div", {},
      h("p", { class: "eyebrow" }, t.home.eyebrow),
      h("h1", {}, t.home.slogan[0], h("em", {}, t.home.slogan[1])),
      h("p", { class: "lead" }, t.home.lead),
      h("div", { class: "actions" },
        button(t.home.playBot, playBot, { symbol: "play", look: "primary" }),
        linkButton(t.room.title, "#/room", { symbol: "door" }),
        linkButton(t.puzzles.daily, "#/puzzles", { symbol: "hint" }),
        linkButton(t.learn.title, "#/learn", { symbol: "book" }))),
    picture);
}

/** @type {(a: Game, b: Game) => number} */
const byDeadline = (a, b) => Number(!a.deadline) - Number(!b.deadline) || String(a.deadline).localeCompare(String(b.deadline));

/**
 * A titled list of games.
 * @param {string} title
 * @param {{emptyText?: string, followed?: boolean}} options Without the text, an empty list is hidden.
 */
function shelf(title, { emptyText, followed }) {
  const list = h("ul", { class: "games" });
  const element = h("section", { class: "shelf", hidden: true, "aria-label": title }, h("h2", {}, title), list);
  /** @param {Game[]} games */
  function show(games) {
    refill(list, ...games.map((game) => gameCard(game, { followed })), games.length === 0 && h("li", { class: "empty" }, emptyText));
    element.hidden = games.length === 0 && !emptyText;
    element.dispatchEvent(new Event("fill"));
  }
  return { element, show, filled: new Promise((resolve) => element.addEventListener("fill", resolve)) };
}
