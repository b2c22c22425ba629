// Shows the screen that the address names. Routes live in the fragment, which no server sees or logs.
import { connection } from "./api/connection.js";
import { ApiError } from "./api/http.js";
import { archiveScreen } from "./screens/archive.js";
import { gameScreen } from "./screens/game.js";
import { homeScreen } from "./screens/home.js";
import { joinScreen } from "./screens/join.js";
import { newGameScreen } from "./screens/new-game.js";
import { replayScreen } from "./screens/replay.js";
import { find, h, setTitle } from "./ui/dom.js";
import { toast } from "./ui/notices.js";
import { mountProfile } from "./ui/profile.js";
import { problemText } from "./ui/words.js";

/** @type {Map<string, (route: Route) => Promise<HTMLElement>>} */
const screens = new Map([
  ["", homeScreen],
  ["new", newGameScreen],
  ["game", gameScreen],
  ["join", joinScreen],
  ["games", archiveScreen],
  ["replay", replayScreen],
]);

let visit = new AbortController();

async function showScreen() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const [, name = "", id = "", query] = location.hash.match(/^#\/([^/?]*)\/?([\w-]*)[^?]*\??(.*)/) ?? [];
  const main = find("main");
  main.inert = true;

  const screen = screens.get(name) ?? (async () => deadEnd("There is no such page."));
  const content = await screen({ id, query: new URLSearchParams(query), signal }).catch((error) => {
    if (error instanceof ApiError) return deadEnd(problemText(error));
    throw error;
  });
  if (signal.aborted) return;
  main.inert = false;
  main.replaceChildren(content);
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#/${name}` ? "page" : null;
  }
}

/** @param {string} text */
function deadEnd(text) {
  setTitle("Nothing here");
  return h("section", { class: "message" },
    h("h1", {}, "Nothing here"),
    h("p", { class: "lead" }, text),
    h("a", { class: "button primary", href: "#/" }, "Back to the start"));
}

// Leaving a screen aborts its requests, and a refusal that no screen expected is told to the user.
// Anything else is a bug, and stays in the console.
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof ApiError) toast(problemText(event.reason));
  else if (event.reason?.name !== "AbortError") return;
  event.preventDefault();
});
connection.addEventListener("lost", () => (find("#offline").hidden = false));
connection.addEventListener("restored", () => (find("#offline").hidden = true));
addEventListener("hashchange", showScreen);
mountProfile(find("#profile"));
showScreen();
