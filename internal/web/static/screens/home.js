// The front page: ways to start, the player's games, and games to join or watch.
import { pause } from "../api/connection.js";
import { followInbox } from "../api/follow.js";
import { createGame, getLayouts, listGames } from "../api/games.js";
import { isMine } from "../api/session.js";
import { layoutPicture } from "../board/still.js";
import { button, linkButton } from "../ui/controls.js";
import { h, refill, setTitle } from "../ui/dom.js";
import { gameCard } from "../ui/game-card.js";
import { icon } from "../ui/icons.js";
import { MODES } from "./settings.js";

const REFRESH_SECONDS = 10;
const SHELF_SIZE = 6;

/** @param {Route} route */
export async function homeScreen({ signal }) {
  const layouts = await getLayouts();
  const picture = await layoutPicture(layouts.find(({ name }) => name === "six") ?? layouts[0]);
  const [mine, open, live] = [shelf("Your games"), shelf("Open games", "Nobody is waiting for an opponent just now."), shelf("Watch live")];

  async function followMine() {
    for await (const inbox of followInbox(signal)) await mine.show([...inbox.your_turn, ...inbox.invitations, ...inbox.waiting]);
  }

  /** @param {string} status */
  async function othersGames(status) {
    const { items } = await listGames({ status, limit: String(4 * SHELF_SIZE) }, signal);
    return items.filter((game) => !game.seats.some(isMine));
  }

  async function followOthers() {
    do {
      const [waiting, active] = await Promise.all([othersGames("waiting"), othersGames("active")]);
      await open.show(waiting.filter((game) => game.seats.some((seat) => seat.state === "open")));
      await live.show(active.slice(0, SHELF_SIZE));
      do await pause(REFRESH_SECONDS);
      while (document.hidden && !signal.aborted);
    } while (!signal.aborted);
  }

  async function playBot() {
    const game = await createGame({ seats: [{ kind: "me", colors: ["blue"] }, { kind: "bot", level: 2 }], first_seat: 0 });
    location.hash = `#/game/${game.id}`;
  }

  followMine();
  followOthers();
  setTitle("Chinese Checkers");
  return h("div", { class: "home" },
    h("section", { class: "hero" },
      h("div", {},
        h("p", { class: "eyebrow" }, "Chinese Checkers for two to six"),
        h("h1", {}, "Hop across ", h("em", {}, "the star.")),
        h("p", { class: "lead" }, "Step to the next hole, or leap over marbles in one long chain. The first to bring all ten to the far corner wins."),
        h("div", { class: "actions" },
          button("Play a bot", playBot, { symbol: "play", look: "primary" }),
          linkButton("Set up a game", "#/new"))),
      picture),
    mine.element,
    h("section", { class: "shelf" },
      h("h2", {}, "Ways to play"),
      h("ul", { class: "modes" }, ...MODES.map(({ mode, symbol, title, summary }) =>
        h("li", {}, h("a", { class: "card", href: `#/new?mode=${mode}` }, icon(symbol), h("b", {}, title), h("small", {}, summary)))))),
    open.element,
    live.element);
}

/**
 * A titled list of games.
 * @param {string} title
 * @param {string} [emptyText] without it, an empty list is hidden
 */
function shelf(title, emptyText) {
  const list = h("ul", { class: "games" });
  const element = h("section", { class: "shelf", hidden: true, "aria-label": title }, h("h2", {}, title), list);
  /** @param {Game[]} games */
  async function show(games) {
    refill(list, ...await Promise.all(games.map(gameCard)), games.length === 0 && h("li", { class: "empty" }, emptyText));
    element.hidden = games.length === 0 && !emptyText;
  }
  return { element, show };
}
