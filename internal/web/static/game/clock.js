// Clocks. One timer keeps all those on the page up to date. None reaches zero: the server says who is out.
import { connection } from "../api/connection.js";
import { serverNow } from "../api/http.js";
import { h, setText } from "../ui/dom.js";
import { t } from "../words/language.js";

const LOW_TIME_MS = 10_000;
/** The time that a new deadline has to arrive in after an outage, before the clocks go on with the old one. */
const RESUME_MS = 2000;

/** @type {number | null} The time at which the clocks stand while the server is out of reach, since it charges nobody for an outage. */
let pausedAt = null;
let resumeTimer = 0;

connection.addEventListener("lost", () => {
  clearTimeout(resumeTimer);
  pausedAt ??= serverNow();
});
connection.addEventListener("restored", () => (resumeTimer = setTimeout(() => (pausedAt = null), RESUME_MS)));

/** @param {number} milliseconds */
export const stoppedClock = (milliseconds) => h("span", { class: "clock", role: "timer", title: t.time.left }, timeText(milliseconds));

/**
 * The clock of the seat to move, if it can run out.
 * @param {Game} game
 */
export function runningClock({ deadline, seats, turn }) {
  if (deadline === null || turn === null) return null;
  const clock = stoppedClock(0);
  // The grace after an outage moves the deadline, but is not the seat's own time.
  Object.assign(clock.dataset, { deadline, most: seats[turn].time_left_ms });
  tick(clock);
  return clock;
}

/** @param {Element} clock */
function tick(clock) {
  const toDeadline = Date.parse(clock.getAttribute("data-deadline") ?? "") - (pausedAt ?? serverNow());
  const left = Math.max(1, Math.min(toDeadline, Number(clock.getAttribute("data-most"))));
  setText(clock, timeText(left));
  clock.classList.toggle("low", left < LOW_TIME_MS);
  clock.classList.toggle("paused", pausedAt !== null);
}

/** @param {number} milliseconds */
function timeText(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  if (hours >= 24) return t.time.daysAndHours(Math.floor(hours / 24), hours % 24);
  if (hours > 0) return t.time.hoursAndMinutes(hours, minutes % 60);
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

setInterval(() => document.querySelectorAll("[data-deadline]").forEach(tick), 250);
