// What the viewer can do in a game, besides moving. None of these draws anything: the game's events do.
import { joinGame, leaveGame, rematch, resign } from "../api/games.js";
import { ApiError } from "../api/http.js";
import { isMine, me } from "../api/session.js";
import { addressOf, button, copyLink, linkButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { ask } from "../ui/notices.js";
import { isYou, seatName } from "../ui/words.js";

/**
 * @param {Game} game
 * @param {() => Promise<void>} hint
 * @returns {Child[]}
 */
export function gameActions(game, hint) {
  if (game.status === "waiting") return lobbyActions(game);
  const mine = game.seats.filter(isMine);
  const replay = `#/replay/${game.id}`;
  if (game.status !== "active") {
    return [
      mine.length > 0 && game.started_at !== null &&
        button(game.rematch_game_id ? "Join the rematch" : "Rematch", () => playAgain(game), { symbol: "again", look: "primary" }),
      game.ply > 0 && linkButton("Replay", replay, "history"),
      linkButton("New game", "#/new"),
    ];
  }
  const mover = mine.find(({ seat }) => seat === game.turn);
  const racer = mover ?? mine.find(({ state }) => state === "playing");
  return [
    racer && !game.rated && button("Hint", hint, { symbol: "hint", disabled: !mover }),
    linkButton("Moves", `${replay}?ply=${game.ply}`, "history"),
    game.visibility !== "private" && button("Share", () => copyLink(`#/game/${game.id}`), { symbol: "link" }),
    racer && button("Resign", () => confirmResignation(game, racer), { symbol: "flag" }),
  ];
}

/** @param {Game} game */
function lobbyActions(game) {
  const seat = game.seats.find(isMine);
  const open = game.seats.some(({ state }) => state === "open");
  const join = button("Join the game", () => joinGame(game.id), { look: "primary" });
  if (!seat) return [open && join];
  if (seat.state === "invited") return [join, button("Decline", () => leave(game))];

  const route = game.join_code ? `#/join/${game.id}?code=${encodeURIComponent(game.join_code)}` : `#/game/${game.id}`;
  const shareable = open && (game.visibility !== "private" || game.join_code !== null);
  const link = h("input", { class: "invite", readonly: true, value: addressOf(route), "aria-label": "Invite link" });
  link.addEventListener("focus", () => link.select());
  return [
    shareable && link,
    shareable && button("Copy invite link", () => copyLink(route), { symbol: "link", look: "primary" }),
    button(game.creator_id === me()?.id ? "Call it off" : "Leave", () => leave(game)),
  ];
}

/** @param {Game} game */
async function leave(game) {
  location.hash = "#/"; // first, because a private game vanishes for someone who has left it
  await leaveGame(game.id).catch((error) => {
    // That is how a repeat is answered, when the first try worked and its reply was lost.
    if (!(error instanceof ApiError && ["forbidden", "not_found"].includes(error.code))) throw error;
  });
}

/** @param {Game} game */
async function playAgain(game) {
  location.hash = `#/game/${(await rematch(game.id)).id}`;
}

/** @type {(game: Game, seat: Seat) => Promise<void>} */
async function confirmResignation(game, seat) {
  const question = isYou(game, seat) ? "Resign this game?" : `Resign for ${seatName(seat)}?`;
  const warning = seat.team === null ? "This cannot be undone." : "The whole team will be out. This cannot be undone.";
  if (await ask(question, h("p", {}, warning), "Resign")) await resign(game.id, seat.seat);
}
