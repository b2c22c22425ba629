// The list of players, with their progress, clocks and ranks.
import { serverNow } from "../api/http.js";
import { marbleIcon } from "../board/marble.js";
import { fill, h } from "./dom.js";
import { BOT_LEVELS, isYou, ordinal, seatName } from "./words.js";

const LOW_TIME_MS = 10_000;
/** A set's `distance` in its starting corner, as openapi.yaml gives it. */
const FULL_DISTANCE = 120;

/** @type {Record<string, string>} */
const STATES = { open: "Waiting…", invited: "Invited", home: "Home", resigned: "Resigned", timeout: "Out of time", stalled: "Stalled" };

export class SeatList {
  element = h("ol", { class: "seats", "aria-label": "Players" });
  /** @type {Game | undefined} */
  #game;

  /** @param {Game} game */
  draw(game) {
    this.#game = game;
    const seats = game.result ? game.seats.toSorted((a, b) => Number(a.rank) - Number(b.rank)) : game.seats;
    fill(this.element, ...seats.map((seat) => row(game, seat)));
    this.showTurn(game.turn);
    this.tick();
  }

  /** @param {number | null} seat */
  showTurn(seat) {
    for (const item of this.element.querySelectorAll("li")) item.ariaCurrent = item.dataset.seat === String(seat) ? "true" : null;
  }

  /** Brings the clocks up to date. At zero they claim nothing: the server says who is out. */
  tick() {
    const game = this.#game;
    for (const seat of game?.seats ?? []) {
      const clock = this.element.querySelector(`[data-seat="${seat.seat}"] .clock`);
      if (!game || !clock) continue;
      const deadline = seat.seat === game.turn && game.deadline;
      const left = deadline ? Math.max(0, Date.parse(deadline) - serverNow()) : (seat.time_left_ms ?? 0);
      clock.textContent = timeText(left);
      clock.classList.toggle("low", Boolean(deadline) && left < LOW_TIME_MS);
    }
  }
}

/** @type {(game: Game, seat: Seat) => HTMLElement} */
function row(game, seat) {
  const racing = game.status === "active" && seat.state === "playing";
  const notes = [
    isYou(game, seat) && "You",
    seat.bot_level && BOT_LEVELS[seat.bot_level - 1],
    seat.team !== null && `Team ${seat.team + 1}`,
    STATES[seat.out_reason ?? seat.state] ?? (game.started_at ? `${seat.distance} to go` : "Ready"),
    racing && game.rules.stall_limit > 0 && seat.stalls > 0 && `idle ${seat.stalls} of ${game.rules.stall_limit}`,
  ];
  const full = FULL_DISTANCE * seat.sets.length;
  return h("li", { class: "seat", "data-seat": seat.seat, "data-state": seat.state, "data-color": seat.sets[0].color },
    h("span", { class: "sets", role: "img", "aria-label": seat.sets.map((set) => set.color ?? "no colour yet").join(", ") },
      ...seat.sets.map(marbleIcon)),
    h("b", {}, seatName(seat)),
    h("small", {}, notes.filter(Boolean).join(" · ")),
    racing && h("progress", { max: full, value: Math.max(0, full - seat.distance), "aria-hidden": "true" }),
    seat.rank !== null && h("span", { class: seat.rank === 1 ? "rank first" : "rank" }, ordinal(seat.rank)),
    racing && seat.time_left_ms !== null && !seat.bot_level && h("span", { class: "clock", role: "timer" }));
}

/** @param {number} milliseconds */
function timeText(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  if (hours >= 24) return `${Math.floor(hours / 24)}d ${hours % 24}h`;
  if (hours > 0) return `${hours}h ${minutes % 60}m`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}
