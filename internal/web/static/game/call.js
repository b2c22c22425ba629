// Calls the player, on any screen, to a game that has started with a clock.
import { followInbox } from "../api/follow.js";
import { account, isBanned, isMine, me } from "../api/session.js";
import { currentSearch, searches } from "../search/search.js";
import { chime } from "../ui/chime.js";
import { button, linkButton } from "../ui/controls.js";
import { find, h, refill, setText, setTitleAlert } from "../ui/dom.js";
import { tellFailure } from "../ui/notices.js";
import { stored } from "../ui/storage.js";
import { t } from "../words/language.js";

const [text, actions] = [h("p", { role: "status" }), h("div", { class: "actions" })];
const thisTab = Math.random();

/**
 * Only the tab that was used last polls, because over HTTP/1.1 all tabs share six connections, and a move needs one.
 * @type {import("../ui/storage.js").Stored<number>}
 */
const pollingTab = stored("pollingTab");
/**
 * When that tab last showed that it is open. One that crashes gives no notice, and Firefox drops what a closing one stores.
 * @type {import("../ui/storage.js").Stored<number>}
 */
const heartbeat = stored("pollingTabHeartbeat");
const [beatEveryMs, goneAfterMs] = [2000, 10_000];
/** @type {import("../ui/storage.js").Stored<string[]>} The ids of the games that the player has seen, or has put off. */
const answered = stored("answeredCalls");
/** @type {Game[]} */
let started = [];
/** @type {{player: string | undefined, stop: AbortController} | undefined} */
let poll;

export function showCallBar() {
  find("#call").append(text, actions);
  addEventListener("hashchange", draw);
  searches.addEventListener("change", draw);
  account.addEventListener("change", updatePoll);
  account.addEventListener("switch", updatePoll);
  addEventListener("focus", takeOver);
  document.addEventListener("visibilitychange", () => document.hidden || takeOver());
  addEventListener("pagehide", () => pollingTab.get() === thisTab && pollingTab.set(null));
  pollingTab.onChangeElsewhere(() => (pollingTab.get() === null ? takeOver() : updatePoll()));
  setInterval(() => {
    if (pollingTab.get() === thisTab) heartbeat.set(Date.now());
    else if (Date.now() - (heartbeat.get() ?? 0) > goneAfterMs) takeOver();
  }, beatEveryMs);
  takeOver();
}

function takeOver() {
  heartbeat.set(Date.now());
  pollingTab.set(thisTab);
  updatePoll();
}

function updatePoll() {
  const player = pollingTab.get() === thisTab && !isBanned() ? me()?.id : undefined;
  if (player !== poll?.player) {
    poll?.stop.abort();
    poll = { player, stop: new AbortController() };
    started = [];
    if (player) follow(poll.stop.signal).catch(tellFailure);
  }
  draw();
}

/** @param {AbortSignal} signal */
async function follow(signal) {
  for await (const inbox of followInbox(signal)) {
    const before = new Set(started.map(({ id }) => id));
    started = [...inbox.your_turn, ...inbox.waiting].filter(awaitsFirstMove);
    if (document.hidden && unanswered().some(({ id }) => !before.has(id))) chime();
    draw();
  }
}

/**
 * Whether the player has yet to move in a timed game with other people.
 * @param {Game} game
 */
function awaitsFirstMove({ status, clock, seats, ply, first_seat: first }) {
  const movesBefore = (/** @type {number} */ seat) => (seat - Number(first) + seats.length) % seats.length;
  return status === "active" && clock !== null && seats.some((seat) => seat.player && !isMine(seat)) &&
    seats.some((seat) => isMine(seat) && seat.state === "playing" && ply <= movesBefore(seat.seat));
}

/** @param {Game} game */
const isAnswered = ({ id }) => answered.get()?.includes(id);

/** A search has a bar of its own. */
const unanswered = () => started.filter((game) => !isAnswered(game) && game.id !== currentSearch()?.game);

/** @param {Game[]} games */
function answer(games) {
  answered.set(started.filter((game) => isAnswered(game) || games.includes(game)).map(({ id }) => id));
}

function draw() {
  const onShow = started.filter(({ id }) => !document.hidden && location.hash.startsWith(`#/game/${id}`));
  if (onShow.length > 0) answer(onShow);
  const games = unanswered();
  const news = games.length === 0 ? null : (games.every(({ tournament }) => tournament) ? t.tournaments.started : t.game.started)(games.length);
  find("#call").className = news ? "started" : "";
  setTitleAlert("call", news);
  setText(text, news ?? "");
  refill(actions, ...news ? [linkButton(t.search.play, `#/game/${games[0].id}`), button(t.tournaments.later, putOff)] : []);
}

function putOff() {
  answer(started);
  draw();
}
