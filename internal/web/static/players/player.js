// A player's results and games.
import { client, me } from "../api/client.js";
import { playerFriendTools } from "../friends/actions.js";
import { gameCards } from "../game/card.js";
import { sheetButtons } from "../records/save.js";
import { isBlocked } from "../safety/blocks.js";
import { playerSafetyTools } from "../safety/tools.js";
import { linkButton } from "../ui/controls.js";
import { h, setTitle } from "../ui/dom.js";
import { PagedList } from "../ui/paged-list.js";
import { bareName, dateText, layoutWords, numberText, playerName } from "../words/games.js";
import { t } from "../words/language.js";
import { bests, figure } from "./figures.js";
import { compareButton } from "./head-to-head.js";
import { engineMark } from "./names.js";
import { ratingHistory } from "./ratings.js";

/** @param {Route} route */
export async function playerScreen(route) {
  const { id, signal } = route;
  const [player, stats, history, blocked] = await Promise.all([
    client.api("GET /v1/players/{id}", { path: { id }, signal }),
    client.api("GET /v1/players/{id}/stats", { path: { id }, signal }),
    ratingHistory(id, signal),
    isBlocked(id, signal),
  ]);
  const games = new PagedList(h("ul", { class: "games" }), t.players.noGames, route);
  await games.open(gameCards({ player: player.id }));
  const own = player.id === me()?.id;
  const since = dateText(player.created_at);

  setTitle(playerName(player));
  return h("div", { class: "page player" },
    h("header", { class: "page-title" },
      h("div", {},
        h("h1", {}, engineMark(player), bareName(player)),
        !player.deleted && h("small", {}, player.username ? `@${player.username} · ${t.players.since(since)}` : t.players.guestSince(since))),
      own ? linkButton(t.account.title, "#/account", { symbol: "person" })
        : !player.deleted && h("div", { class: "actions" },
          !blocked && linkButton(t.players.invite, `#/new?mode=link&invite=${player.id}`, { symbol: "play", look: "primary" }),
          compareButton(player, t.players.compare),
          !blocked && playerFriendTools(player, signal),
          ...playerSafetyTools(player, blocked, signal))),
    blocked && h("p", { class: "advice" }, t.safety.youBlock),
    h("div", { class: "record" },
      h("dl", { class: "figures" },
        figure(t.players.played, String(stats.played)),
        figure(t.players.won, String(stats.won), stats.drawn > 0 && t.players.drawnGames(stats.drawn)),
        figure(t.players.rating, stats.rating ? numberText(stats.rating.ordinal) : "–", [
          stats.rank !== null && t.players.ranked(stats.rank), stats.rating?.provisional && t.players.provisional,
        ].filter(Boolean).join(" · "))),
      stats.played > 0 && h("dl", { class: "figures bests" }, ...bests(stats).map(([title, value]) => figure(title, value))),
      stats.layouts.length > 0 && h("div", { class: "panel" }, h("table", {},
        h("tr", {}, ...[t.setup.layout, t.players.played, t.players.won, t.players.drawn, t.players.lost, t.players.averageRank].map((title) => h("th", { scope: "col" }, title))),
        ...stats.layouts.map(({ layout, played, won, drawn, lost, average_rank }) => h("tr", {},
          h("th", { scope: "row" }, layoutWords(layout).title),
          ...[String(played), String(won), String(drawn), String(lost), numberText(average_rank)].map((text) => h("td", {}, text))))))),
    history,
    stats.rating?.provisional && h("small", {}, t.players.provisionalHelp),
    !own && h("small", {}, t.players.publicOnly),
    h("header", { class: "page-title" }, h("h2", {}, t.players.games), h("a", { class: "link", href: `#/games?player=${player.id}` }, t.players.filter)),
    sheetButtons(() => ({ player: player.id }), signal),
    games.element);
}
