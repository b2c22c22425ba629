// A game in a list.
import { call, isMine } from "../api/session.js";
import { gamePicture } from "../board/still.js";
import { h } from "../ui/dom.js";
import { dateText, headline, isYou, seatName, settingsWords } from "../words/games.js";
import { t } from "../words/language.js";
import { isInvitedTo } from "./actions.js";
import { runningClock } from "./clock.js";

const PAGE_SIZE = 18;

/**
 * @param {Game} game
 * @param {{followed?: boolean}} [options] A clock is shown only for a game whose card is redrawn after each move.
 */
export async function gameCard(game, { followed } = {}) {
  const over = game.finished_at !== null;
  const urgent = isInvitedTo(game) || game.seats.some((seat) => seat.seat === game.turn && isMine(seat));
  const facts = [
    ...settingsWords(game).slice(0, game.status === "waiting" ? 3 : 1),
    game.ply > 0 && t.card.moves(game.ply),
    over && dateText(game.created_at),
  ];
  const picture = await gamePicture(game);
  picture.ariaHidden = "true";
  return h("li", { class: "card game-card" },
    picture,
    h("div", {},
      h("p", {},
        h("a", { class: urgent ? "badge urgent" : "badge", href: `#/${over && game.ply > 0 ? "replay" : "game"}/${game.id}`, "data-key": game.id },
          h("span", {}, isInvitedTo(game) ? t.card.invited : headline(game))),
        followed && game.deadline && runningClock(game.deadline)),
      h("b", {}, names(game)),
      h("small", {}, facts.filter(Boolean).join(" · "))));
}

/**
 * Who plays: in the viewer's own game, the others.
 * @param {Game} game
 */
function names(game) {
  const taken = game.seats.filter((seat) => seat.state !== "open");
  const others = taken.filter((seat) => !isYou(game, seat));
  return others.length > 0 && others.length < taken.length ? t.card.against(others.map(seatName)) : t.card.between(taken.map(seatName));
}

/**
 * The cards of a search, for a PagedList.
 * @param {GameFilters} filters
 * @returns {import("../ui/paged-list.js").Source}
 */
export const gameCards = (filters) => async (cursor, signal) => {
  const page = await call("GET /v1/games", { query: { ...filters, limit: PAGE_SIZE, cursor }, signal });
  return { rows: await Promise.all(page.items.map((game) => gameCard(game))), next: page.next_cursor };
};
