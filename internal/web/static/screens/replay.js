// Steps through a game. The server sends every position, so seeking takes no request and no rules.
import { pause } from "../api/connection.js";
import { getHoles, getReplay } from "../api/games.js";
import { Board } from "../board/board.js";
import { marbleIcon } from "../board/marble.js";
import { viewpoint } from "../board/still.js";
import { button, copyLink, linkButton } from "../ui/controls.js";
import { fill, h, setTitle } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { SeatList } from "../ui/seats.js";
import { count, endingText, headline, moveText, seatName, settingsWords } from "../ui/words.js";

const REST_SECONDS = 0.5;

/** @param {Route} route */
export async function replayScreen({ id, query, signal }) {
  const { game, frames } = await getReplay(id, signal);
  const board = new Board(await getHoles(game.rules.board));
  const seats = new SeatList();
  const last = frames.length - 1;
  let index = 0;
  /** @type {AbortController | null} */
  let autoplay = null;
  let addressTimer = 0;

  const [title, detail] = [h("h1"), h("p")];
  const scrubber = h("input", { type: "range", min: 0, max: last, "aria-label": "Move" });
  scrubber.addEventListener("input", () => seek(scrubber.valueAsNumber));
  const playButton = h("button", { class: "button primary", type: "button", onclick: togglePlay });
  const moves = h("ol", { class: "moves", "aria-label": "Moves" }, ...frames.map(({ move }, i) => move &&
    h("li", { "data-frame": i, onclick: () => seek(i) },
      h("small", {}, String(move.ply)),
      ...game.seats[move.seat].sets.filter(({ corner }) => corner === move.corner).map(marbleIcon),
      `${move.from}–${move.to}`)));
  const route = () => `#/replay/${id}?ply=${frames[index].ply}`;

  /** @param {number} next a frame's index */
  async function show(next, animated = false) {
    const before = frames[index];
    index = Math.max(0, Math.min(last, next));
    const frame = frames[index];
    const { ply, move, position } = frame;

    title.textContent = ply === 0 ? "The start" : `Move ${ply} of ${game.ply}`;
    detail.textContent = move ? `${seatName(game.seats[move.seat])}: ${moveText(move)}.`
      : ply === 0 ? `${count(game.ply, "move")} to replay.` : "A player’s marbles leave the board.";
    if (index === last && game.finished_at) detail.textContent = `${headline(game)}. ${endingText(game)}`;
    scrubber.valueAsNumber = index;
    scrubber.ariaValueText = title.textContent;
    seats.showTurn(move?.seat ?? null);
    markMove();
    // Browsers limit how often the address may change, and a drag would pass that limit.
    clearTimeout(addressTimer);
    addressTimer = setTimeout(() => signal.aborted || history.replaceState(null, "", route()), 200);

    if (animated && move && frame !== before) {
      board.draw(before.position, game.seats, viewpoint(game));
      await board.move(move.path);
      if (frames[index] !== frame) return;
    }
    board.draw(position, game.seats, viewpoint(game));
    board.showTrail(move?.path);
    board.showTurn(move ? game.seats[move.seat] : undefined);
  }

  function markMove() {
    moves.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const item = moves.querySelector(`[data-frame="${index}"]`);
    if (!(item instanceof HTMLElement)) return;
    item.ariaCurrent = "step";
    moves.scrollTop = item.offsetTop - moves.clientHeight / 2;
  }

  /** @param {number} next */
  function seek(next, animated = false) {
    setAutoplay(null);
    return show(next, animated);
  }

  /** @param {AbortController | null} next */
  function setAutoplay(next) {
    autoplay?.abort();
    autoplay = next;
    playButton.ariaLabel = next ? "Pause" : "Play";
    fill(playButton, icon(next ? "pause" : "play"));
  }

  async function togglePlay() {
    setAutoplay(autoplay ? null : new AbortController());
    if (!autoplay) return;
    const stop = AbortSignal.any([signal, autoplay.signal]);
    if (index === last) await show(0);
    while (index < last && !stop.aborted) {
      await show(index + 1, true);
      await pause(REST_SECONDS);
    }
    if (!stop.aborted) setAutoplay(null);
  }

  /** @type {Record<string, () => unknown>} */
  const keys = {
    Home: () => seek(0),
    ArrowLeft: () => seek(index - 1),
    ArrowRight: () => seek(index + 1, true),
    End: () => seek(last),
    " ": togglePlay,
  };
  addEventListener("keydown", (event) => {
    const taken = event.target instanceof Element && event.target.closest(event.key === " " ? "dialog, button" : "dialog");
    if (taken || !keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    keys[event.key]();
  }, { signal });

  /** @type {(symbol: import("../ui/icons.js").IconName, label: string, key: string) => HTMLElement} */
  const stepButton = (symbol, label, key) =>
    h("button", { class: "button", type: "button", "aria-label": label, title: label, "aria-keyshortcuts": key, onclick: keys[key] }, icon(symbol));

  seats.draw({ ...game, deadline: null });
  const wanted = Number(query.get("ply")) || 0;
  await seek(wanted > game.ply ? last : frames.findIndex(({ ply }) => ply >= wanted));
  requestAnimationFrame(markMove); // the list can scroll once it is on the page
  setTitle("Replay");
  return h("div", { class: "table replay" },
    h("header", { class: "status", "aria-live": "polite", "aria-atomic": "true" }, title, detail),
    h("div", { class: "stage" }, board.element),
    h("div", { class: "transport" },
      scrubber,
      stepButton("first", "To the start", "Home"), stepButton("previous", "Step back", "ArrowLeft"),
      playButton,
      stepButton("next", "Step forward", "ArrowRight"), stepButton("last", "To the end", "End")),
    seats.element,
    game.ply > 0 && moves,
    h("div", { class: "actions" },
      button("Link to this move", () => copyLink(route()), { symbol: "link" }),
      linkButton(game.finished_at ? "Result" : "Back to the game", `#/game/${id}`)),
    h("ul", { class: "chips", "aria-label": "Settings" }, ...settingsWords(game).map((words) => h("li", {}, words))));
}
