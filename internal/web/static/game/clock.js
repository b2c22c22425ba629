// Clocks. One timer keeps all those on the page up to date. At zero they claim nothing: the server says who is out.
import { serverNow } from "../api/http.js";
import { h, setText } from "../ui/dom.js";
import { t } from "../words/language.js";

const LOW_TIME_MS = 10_000;

/** @param {number} milliseconds */
export const stoppedClock = (milliseconds) => h("span", { class: "clock", role: "timer", title: t.time.left }, timeText(milliseconds));

/** @param {string} deadline */
export function runningClock(deadline) {
  const clock = stoppedClock(0);
  clock.dataset.deadline = deadline;
  tick(clock);
  return clock;
}

/** @param {Element} clock */
function tick(clock) {
  const left = Math.max(0, Date.parse(clock.getAttribute("data-deadline") ?? "") - serverNow());
  setText(clock, timeText(left));
  clock.classList.toggle("low", left < LOW_TIME_MS);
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
