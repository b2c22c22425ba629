// Draws and takebacks: asking for one, and answering. Where no other person races, asking is enough.
import { refused } from "../api/http.js";
import { call, isMine } from "../api/session.js";
import { button } from "../ui/controls.js";
import { h, refill, setText } from "../ui/dom.js";
import { ask } from "../ui/notices.js";
import { seatName, subject } from "../words/games.js";
import { lookUp, t } from "../words/language.js";

/** @import { GameState } from "./state.js" */

/**
 * The seats that have a say. One that is home keeps it while its teammate plays on.
 * @param {Game} game
 */
const racingSeats = (game) => game.seats.filter(({ rank }) => rank === null);

/** @param {Game} game */
const needsConsent = (game) => racingSeats(game).some((seat) => seat.player && !isMine(seat));

/**
 * The seats that the open offer waits for.
 * @param {Game} game
 */
function awaitedSeats(game) {
  const { offer, seats } = game;
  if (!offer) return [];
  return racingSeats(game).filter(({ seat, player }) => player && player.id !== seats[offer.seat].player?.id && !offer.accepted_by.includes(seat));
}

/** @param {Game} game */
export const awaitsMyAnswer = (game) => awaitedSeats(game).some(isMine);

/**
 * What else a seat's takeback undoes: the moves of the seats that have played since.
 * @type {(game: Game, asker: number) => string[]}
 */
function alsoTakenBack({ seats, last_move: last }, asker) {
  const following = [...seats.slice(asker + 1), ...seats.slice(0, asker)];
  const moved = following.slice(0, following.findIndex(({ seat }) => seat === last?.seat) + 1).filter(({ state }) => state === "playing");
  if (moved.length === 0) return [];
  return [moved.some(isMine) ? t.offers.yoursToo(moved.length) : t.offers.othersToo(moved.length)];
}

/**
 * Of the user's seats that are still playing, the one that moved last.
 * @param {Game} game
 */
function lastToMove({ ply, seats, last_move: last }) {
  if (!last) return undefined;
  const round = [...seats.slice(last.seat + 1), ...seats.slice(0, last.seat + 1)].filter(({ state }) => state === "playing");
  return round.slice(-ply).findLast(isMine); // in the first round, only some have moved
}

/** @type {(state: GameState, signal: AbortSignal) => HTMLElement | false} */
export function undoButton(state, signal) {
  const { game, racer, pending } = state;
  const disabled = !lastToMove(game) || pending !== null || game.offer !== null;
  const label = needsConsent(game) ? t.offers.takeBack : t.offers.undo;
  return game.takebacks && Boolean(racer) && button(label, () => takeBack(state.game, signal), { symbol: "undo", disabled });
}

/**
 * Others' moves may overtake the request, as a bot's often does. It is then made again, while it still means the same move.
 * @type {(game: Game, signal: AbortSignal) => Promise<void>}
 */
async function takeBack(game, signal) {
  const [path, seat] = [{ id: game.id }, lastToMove(game)?.seat];
  for (let { version } = game; ; ) {
    try {
      await call("POST /v1/games/{id}/offers", { path, body: { kind: "takeback", version, seat }, signal });
      return;
    } catch (error) {
      if (!refused(error, "stale_ply")) throw error;
      const { events } = await call("GET /v1/games/{id}/events", { path, query: { after: version, wait: 0 }, signal });
      if (events.length === 0 || events.some(({ type, move }) => type === "taken_back" || (move && isMine(game.seats[move.seat])))) throw error;
      version = events[events.length - 1].version;
    }
  }
}

/** @type {(state: GameState, signal: AbortSignal) => HTMLElement | false} */
export function drawButton(state, signal) {
  const racing = racingSeats(state.game);
  const disabled = state.pending !== null || state.game.offer !== null;
  return racing.some(isMine) && !racing.some((seat) => seat.bot_level) && button(t.offers.draw, () => offerDraw(state, signal), { symbol: "draw", disabled });
}

/** @type {(state: GameState, signal: AbortSignal) => Promise<void>} */
async function offerDraw(state, signal) {
  if (!needsConsent(state.game) && !await ask(t.offers.askDraw, h("p", {}, t.actions.cannotBeUndone), t.offers.agreeDraw)) return;
  const { id, version } = state.game;
  const seat = (state.mover ?? racingSeats(state.game).find(isMine))?.seat;
  await call("POST /v1/games/{id}/offers", { path: { id }, body: { kind: "draw", version, seat }, signal });
}

/**
 * Shows the open offer to everyone, with buttons for those who have a say.
 * @param {GameState} state
 * @param {AbortSignal} signal
 */
export function offerPanel(state, signal) {
  const [text, answers] = [h("p", { role: "status" }), h("div", { class: "answers" })];
  const element = h("div", { class: "offer" }, text, answers);

  /** @param {"POST /v1/games/{id}/offers/{offer}/accept" | "DELETE /v1/games/{id}/offers/{offer}"} endpoint */
  const answer = (endpoint) => () => state.game.offer && call(endpoint, { path: { id: state.game.id, offer: state.game.offer.id }, signal });
  const [accept, close] = [answer("POST /v1/games/{id}/offers/{offer}/accept"), answer("DELETE /v1/games/{id}/offers/{offer}")];

  function draw() {
    const { game } = state;
    const { offer } = game;
    element.classList.toggle("open", offer !== null);
    if (!offer) {
      setText(text, "");
      refill(answers);
      return;
    }
    const maker = game.seats[offer.seat];
    const awaited = awaitedSeats(game);
    const asked = awaited.some(isMine);
    const proposal = [
      (lookUp(t.offers.made, offer.kind) ?? t.offers.unknown)(subject(game, maker)),
      ...offer.kind === "takeback" ? alsoTakenBack(game, offer.seat) : [],
    ];
    setText(text, t.common.sentences(asked ? proposal : [...proposal, t.offers.awaiting(awaited.map(seatName))]));
    refill(answers,
      asked && button(t.offers.accept, accept, { look: "primary" }),
      (isMine(maker) || racingSeats(game).some(isMine)) && button(isMine(maker) ? t.offers.withdraw : t.actions.decline, close));
  }

  return { element, draw };
}

/**
 * What an event says of a takeback or of an offer that came to nothing, if it is about one.
 * @type {(game: Game, event: GameEvent | null) => string | undefined}
 */
export function outcomeText(game, event) {
  if (event?.seat === undefined) return undefined;
  const name = subject(game, game.seats[event.seat]);
  if (event.type === "taken_back") return t.offers.tookBack(name);
  return event.type === "offer_closed" ? lookUp(t.offers.closed, event.reason)?.(name) : undefined;
}
