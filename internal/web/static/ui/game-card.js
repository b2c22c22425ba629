// A game in a list.
import { isMine } from "../api/session.js";
import { gamePicture } from "../board/still.js";
import { h } from "./dom.js";
import { count, headline, seatName, settingsWords } from "./words.js";

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

/** @param {Game} game */
export async function gameCard(game) {
  const over = game.finished_at !== null;
  const invited = game.status === "waiting" && game.seats.some((seat) => isMine(seat) && seat.state === "invited");
  const urgent = invited || (game.turn !== null && isMine(game.seats[game.turn]));
  const facts = [
    ...settingsWords(game).slice(0, game.status === "waiting" ? 3 : 1),
    game.ply > 0 && count(game.ply, "move"),
    over && dates.format(new Date(game.created_at)).replaceAll(" ", "\u00a0"),
  ];
  const picture = await gamePicture(game);
  picture.ariaHidden = "true";
  return h("li", {},
    h("a", { class: "card game-card", href: `#/${over && game.ply > 0 ? "replay" : "game"}/${game.id}`, "data-key": game.id },
      picture,
      h("span", {},
        h("span", { class: urgent ? "badge urgent" : "badge" }, invited ? "You are invited" : headline(game)),
        h("b", {}, game.seats.filter((seat) => seat.state !== "open").map(seatName).join(game.seats.length > 2 ? ", " : " vs ")),
        h("small", {}, facts.filter(Boolean).join(" · ")))));
}
