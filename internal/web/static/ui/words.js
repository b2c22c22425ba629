// The API's words in plain English. The server may add words, so each lookup has a fallback.
import { isMine } from "../api/session.js";

/** @import { ApiError } from "../api/http.js" */

/** @type {Record<string, [title: string, summary: string]>} */
const LAYOUTS = {
  two: ["Two players", "One set each, face to face."],
  two_double: ["Two players, two sets", "Every target starts full of the other player’s marbles."],
  two_double_open: ["Two players, two sets, open", "Each player has one target that starts empty."],
  two_triple: ["Two players, three sets", "All sixty marbles, and the longest game."],
  three: ["Three players", "One set each, racing to an empty corner."],
  three_double: ["Three players, two sets", "Your two sets trade corners."],
  four: ["Four players", "One set each, in two facing pairs."],
  five_uneven: ["Five players", "Uneven: one player’s target starts empty."],
  six: ["Six players", "A full board, each for themselves."],
  six_teams: ["Three teams of two", "Partners sit opposite, and both must get home."],
};

/** @type {Record<string, string>} */
export const ENDINGS = {
  home: "Target filled",
  resigned: "Resignation",
  timeout: "Out of time",
  stalled: "Stalling",
  turn_limit: "Move limit",
  no_moves: "No moves left",
};

/** @type {Record<string, string>} */
const PROBLEMS = {
  not_found: "That game does not exist, or it is private.",
  seat_taken: "Someone else took the last seat.",
  game_not_active: "That game is no longer open.",
  game_started: "The game has just started.",
  too_many_games: "You have too many unfinished games. Finish or leave one first.",
  unauthenticated: "This browser was signed out. You will go on as a new guest.",
  internal_error: "Something went wrong on the server. Please try again.",
};

export const BOT_LEVELS = ["Beginner", "Casual", "Skilled", "Strong", "Master"];

/** @param {string} name */
export const layoutWords = (name) => LAYOUTS[name] ?? [name, ""];

/** @param {ApiError} error */
export const problemText = (error) => PROBLEMS[error.code] ?? error.message;

/** @type {(n: number, noun: string) => string} */
export const count = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;

/** @param {number} rank */
export const ordinal = (rank) => rank + (["st", "nd", "rd"][rank - 1] ?? "th");

/** @param {string} word */
export const capital = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/** @param {Seat} seat */
export function seatName(seat) {
  if (seat.state === "open") return "Open seat";
  const name = seat.label ?? seat.player?.name;
  // The isolates keep a right-to-left name from reordering the sentence around it.
  if (name) return `\u2068${name}\u2069`;
  if (seat.bot_level) return `${capital(seat.sets[0].color ?? "a")} bot`;
  return seat.player?.deleted ? "Former player" : `Seat ${seat.seat + 1}`;
}

/**
 * Whether "you" would mean this seat and no other.
 * @type {(game: Game, seat: Seat) => boolean}
 */
export const isYou = (game, seat) => isMine(seat) && game.seats.filter(isMine).length === 1;

/**
 * How a game stands, in a few words.
 * @param {Game} game
 */
export function headline(game) {
  if (game.result) {
    const winners = game.result.winners.map((seat) => game.seats[seat]);
    if (winners.length === game.seats.length) return "A draw";
    if (winners.some((seat) => isYou(game, seat))) return winners.length > 1 ? "You share the win" : "You win";
    return `${new Intl.ListFormat("en").format(winners.map(seatName))} ${winners.length > 1 ? "win" : "wins"}`;
  }
  if (game.turn !== null) {
    const seat = game.seats[game.turn];
    return isYou(game, seat) ? "Your turn" : `${seatName(seat)} to move`;
  }
  if (game.status !== "waiting") return "Called off";
  return `Waiting for ${count(game.seats.filter((seat) => seat.state === "open" || seat.state === "invited").length, "player")}`;
}

/** @type {Record<string, string>} */
const ABORTS = {
  creator_left: "The player who opened it left.",
  declined: "The rematch was declined.",
  expired: "Not enough players came in time.",
  timeout: "A player ran out of time before their first move.",
};

/** @param {Game} game one that is over */
export function endingText({ result, ply, abort_reason }) {
  if (!result) return ABORTS[abort_reason ?? ""] ?? "This game ended without a result.";
  return `${ENDINGS[result.reason] ?? "Ended"} after ${count(ply, "move")}.`;
}

/** @param {LegalMove} move */
export function moveText({ from, to, path }) {
  return `${from} to ${to}${path.length > 2 ? ` in ${path.length - 1} hops` : ""}`;
}

/** @param {number} seconds */
function duration(seconds) {
  if (seconds >= 86400 && seconds % 86400 === 0) return count(seconds / 86400, "day");
  if (seconds >= 3600 && seconds % 3600 === 0) return count(seconds / 3600, "hour");
  return seconds >= 60 && seconds % 60 === 0 ? count(seconds / 60, "minute") : count(seconds, "second");
}

/** @param {Clock} clock */
export function clockText({ turn_seconds, initial_seconds = 0, increment_seconds }) {
  if (turn_seconds) return `${duration(turn_seconds)} a move`;
  return `${duration(initial_seconds)} each${increment_seconds ? `, plus ${duration(increment_seconds)} a move` : ""}`;
}

/**
 * A game's layout, and whatever sets it apart from the boxed game.
 * @param {Game} game
 */
export function settingsWords({ rules, clock, rated, visibility }) {
  return [
    layoutWords(rules.layout)[0],
    clock && clockText(clock),
    rated && "Rated",
    rules.board !== "star" && `${capital(rules.board)} board`,
    rules.extended_jumps && "Long jumps",
    !rules.target_lock && "Marbles may leave the target",
    rules.anti_spoiling && "No blocking",
    rules.stall_limit > 0 && `Out after ${rules.stall_limit} idle moves`,
    rules.play_on && "Play for every place",
    visibility !== "public" && capital(visibility),
  ].filter((words) => typeof words === "string");
}
