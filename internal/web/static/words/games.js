// Describes games, seats and moves in the user's language.
import { isMine } from "../api/client.js";
import { lookUp, t } from "./language.js";

/** @param {string} name */
export const layoutWords = (name) => lookUp(t.layouts, name) ?? { title: name, summary: "" };

/** @param {string | null} color */
export const colorName = (color) => lookUp(t.colors, color) ?? t.seat.noColor;

/**
 * Keeps a right-to-left name from reordering the sentence around it.
 * @param {string} name
 */
export const isolated = (name) => `\u2068${name}\u2069`;

/** @param {PlayerSummary} player */
export const bareName = (player) => (player.deleted ? t.seat.formerPlayer : isolated(player.name));

/** @type {(name: string, player: PlayerSummary | null) => string} */
const noteEngine = (name, player) => (player?.engine ? t.seat.engineNamed(name) : name);

/**
 * A name for a sentence or a menu, which says so if it is an engine's.
 * @param {PlayerSummary} player
 */
export const playerName = (player) => noteEngine(bareName(player), player);

/** The start of a name that still shows where a long one is cut short. */
const VISIBLE_LENGTH = 8;

/** @param {string} name */
const likeness = (name) => name.normalize("NFKC").toLowerCase().replace(/[\s\p{Cf}]/gu, "").slice(0, VISIBLE_LENGTH);

/**
 * What to put before a player's name if it looks like another's in the same list: the end of their id. Otherwise nothing.
 * @type {(player: PlayerSummary, list: (PlayerSummary | {player: PlayerSummary})[]) => string}
 */
export function playerTag({ id, name, deleted }, list) {
  const players = list.map((item) => ("player" in item ? item.player : item));
  return !deleted && players.some((other) => other.id !== id && likeness(other.name) === likeness(name)) ? `#${id.slice(-4)} ` : "";
}

/**
 * The same for a seat, which is told apart by its colour, or by its number until it has one.
 * @type {(game: Game, seat: Seat) => string}
 */
export function seatTag({ seats }, seat) {
  const look = (/** @type {Seat} */ { label, player }) => (label || player ? likeness(label ?? player?.name ?? "") : null);
  const alike = look(seat) !== null && seats.some((other) => other.seat !== seat.seat && look(other) === look(seat));
  return alike ? `${lookUp(t.colors, seat.sets[0].color) ?? seat.seat + 1} · ` : "";
}

/** @type {(game: Game, seat: Seat) => string} */
export const seatName = (game, seat) => seatTag(game, seat) + plainSeatName(seat);

/** @type {(game: Game, side: Seat[]) => string} */
export const sideName = (game, [seat]) => (seat.team === null ? seatName(game, seat) : t.seat.team(seat.team + 1));

/** @param {Seat} seat */
function plainSeatName(seat) {
  if (seat.state === "open") return t.seat.open;
  if (seat.label) return noteEngine(isolated(seat.label), seat.player);
  if (seat.player) return playerName(seat.player);
  return seat.bot_level ? t.seat.bot(lookUp(t.colors, seat.sets[0].color)) : t.seat.numbered(seat.seat + 1);
}

/**
 * Whether "you" would mean this seat and no other.
 * @type {(game: Game, seat: Seat) => boolean}
 */
export const isYou = (game, seat) => isMine(seat) && game.seats.filter(isMine).length === 1;

/**
 * A seat's name for a sentence, or null for the viewer, whom each language addresses in its own way.
 * @type {(game: Game, seat: Seat) => string | null}
 */
export const subject = (game, seat) => (isYou(game, seat) ? null : seatName(game, seat));

/**
 * Whether the viewer waits for strangers, in a seat that lapses unless it is renewed.
 * @param {Game} game
 */
export const isSearch = (game) => game.seats.some((seat) => isMine(seat) && seat.held_until);

/**
 * How a game stands, in a few words.
 * @param {Game} game
 */
export function headline(game) {
  if (game.result?.drawn) return t.status.draw;
  if (game.result) {
    const winners = game.result.winners.map((seat) => game.seats[seat]);
    if (winners.some((seat) => isYou(game, seat))) return winners.length > 1 ? t.status.youShareTheWin : t.status.youWin;
    return t.status.win(winners.map((seat) => seatName(game, seat)));
  }
  if (game.turn !== null) return t.status.turn(subject(game, game.seats[game.turn]));
  if (game.status !== "waiting") return game.imported ? t.status.unfinished : t.status.calledOff;
  if (isSearch(game)) return t.search.title;
  return t.status.waiting(game.seats.filter((seat) => seat.state === "open" || seat.state === "invited").length);
}

/** @param {Game} game one that is over */
export function endingText(game) {
  if (game.result) return t.status.ended(lookUp(t.endings, game.result.reason) ?? t.status.over, game.ply);
  const seat = game.seats.find(({ seat }) => seat === game.aborted_by_seat);
  return lookUp(t.aborts, game.abort_reason)?.(seat ? subject(game, seat) : t.seat.someone) ?? t.status.noResult;
}

/** @param {LegalMove} move */
export const moveText = ({ from, to, path }) => t.game.move(from, to, path.length - 1);

/** @param {LegalMove} move */
export const briefMoveText = ({ from, to }) => `${from}–${to}`;

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds >= 86400 && seconds % 86400 === 0) return t.time.days(seconds / 86400);
  if (seconds >= 3600 && seconds % 3600 === 0) return t.time.hours(seconds / 3600);
  return seconds >= 60 && seconds % 60 === 0 ? t.time.minutes(seconds / 60) : t.time.seconds(seconds);
}

/** @param {Clock} clock */
export function clockText({ turn_seconds, initial_seconds = 0, increment_seconds }) {
  if (turn_seconds) return t.time.perMove(duration(turn_seconds));
  return t.time.bank(duration(initial_seconds), increment_seconds ? duration(increment_seconds) : null);
}

/** @param {string} time as the API gives it */
export const dateText = (time) => new Date(time).toLocaleDateString(t.locale, { dateStyle: "medium" }).replaceAll(" ", "\u00a0");

/** @param {string} time as the API gives it */
export const momentText = (time) => new Date(time).toLocaleString(t.locale, { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {number} n such as a rating
 * @param {number} [places] after the point
 * @param {"negative" | "exceptZero"} [signDisplay]
 */
export const numberText = (n, places = 1, signDisplay = "negative") =>
  n.toLocaleString(t.locale, { minimumFractionDigits: places, maximumFractionDigits: places, signDisplay }).replace("-", "−");

/**
 * With a plus or a minus, unless it rounds to 0.
 * @type {(n: number, places?: number) => string}
 */
export const signedText = (n, places) => numberText(n, places, "exceptZero");

/** @param {number} share from 0 to 1 */
export const percentText = (share) => share.toLocaleString(t.locale, { style: "percent" });

/** @type {(before: number, after: number) => string} */
export const ratingChangeText = (before, after) => `${numberText(after)}\u00a0(${signedText(after - before)})`;

/**
 * A game's layout, and whatever sets it apart from the boxed game.
 * @param {Pick<Game, "rules" | "clock" | "rated" | "visibility"> & Partial<Game>} game or the games of a tournament
 * @returns {{title: string, summary: string}[]}
 */
export function settingsOf({ rules, clock, rated, takebacks, visibility, status, ply = 0, tournament }) {
  // A rating takes a result, and a move from two sides. The first two moves are by different sides.
  const uncounted = status === "aborted" || (status === "finished" && ply < 2);
  return [
    tournament && { title: t.tournaments.gameOf(tournament.round), summary: t.tournaments.gameHelp },
    layoutWords(rules.layout),
    clock && { title: clockText(clock), summary: t.rules.clock.summary },
    rated && (uncounted ? t.rules.uncounted : t.rules.rated),
    rules.board === "diamond" && t.rules.diamond,
    rules.extended_jumps && t.rules.extended_jumps,
    !rules.target_lock && t.rules.no_target_lock,
    rules.anti_spoiling && t.rules.anti_spoiling,
    rules.stall_limit > 0 && { ...t.rules.stall_limit, title: t.rules.stall_limit.title(rules.stall_limit) },
    rules.play_on && t.rules.play_on,
    takebacks && t.rules.takebacks,
    visibility !== "public" && lookUp(t.visibilities, visibility),
  ].flatMap((words) => words || []);
}
