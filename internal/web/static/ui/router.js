// Shows the screen that the address names. Routes live in the fragment, which no server sees or logs.
import { ApiError, refused } from "/kit/index.js";
import { me } from "../api/client.js";
import { t } from "../words/language.js";
import { problemText } from "../words/problems.js";
import { button, linkButton } from "./controls.js";
import { find, h, setTitle } from "./dom.js";
import { dismissQuestions, dismissToast } from "./notices.js";

/** @typedef {(route: Route) => Promise<HTMLElement>} Screen */
/**
 * Where the user was on a screen.
 * @typedef {object} Place
 * @property {number} scroll
 * @property {{selector: string, nth: number}} [focus]
 * @property {boolean[]} [unfolded] for each of its `details`
 * @property {Route["memory"]} memory
 */

/** @type {Map<string, Screen>} */
let screens;
/** @type {() => Screen | false} */
let standIn;
/** @type {Map<number, Place>} By the key in each history entry's state. */
const places = new Map();
/** @type {Place | undefined} That of the screen on show, once it has loaded. */
let shown;
let visit = new AbortController();
let addressTimer = 0;

/**
 * @param {Record<string, Screen>} byName
 * @param {() => Screen | false} everywhere gives a screen to show whatever the address, if there is one
 */
export function startRouter(byName, everywhere) {
  standIn = everywhere;
  screens = new Map(Object.entries(byName));
  // The server gives this page for the links /game/ID and /replay/ID, and to a browser at any unknown path.
  if (location.pathname !== "/") history.replaceState(null, "", `/#${location.pathname}${location.search}`);
  history.scrollRestoration = "manual";
  addEventListener("hashchange", dismissToast);
  addEventListener("hashchange", showScreen);
  showScreen();
}

/**
 * Goes to a route, unless the user has left the screen that wanted to.
 * @type {(route: string, signal: AbortSignal) => void}
 */
export function go(route, signal) {
  if (!signal.aborted) location.hash = route;
}

/**
 * Changes the address of the screen on show, without loading it again.
 * @type {(route: string, signal: AbortSignal) => void}
 */
export function setAddress(route, signal) {
  // Between a click on a link and its hashchange, the signal is live but the entry is another screen's.
  if (!signal.aborted && shown && shown === places.get(history.state?.key)) history.replaceState(history.state, "", route);
}

/**
 * The same for an address that changes with every step. Browsers limit how often it may, and a drag would pass that limit.
 * @type {(route: string, signal: AbortSignal) => void}
 */
export function setAddressSoon(route, signal) {
  if (signal.aborted) return;
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => setAddress(route, signal), 200);
}

/** Loads the screen at the present address, afresh. */
export async function showScreen() {
  const main = find("main");
  if (shown) Object.assign(shown, { scroll: scrollY, focus: focusIn(main), unfolded: [...main.querySelectorAll("details")].map(({ open }) => open) });
  shown = undefined;
  visit.abort();
  visit = new AbortController();
  dismissQuestions();
  main.inert = true;

  const { signal } = visit;
  const place = currentPlace();
  const [, name = "", id = "", query] = location.hash.match(/^#\/([^/?]*)\/?([\w-]*)[^?]*\??(.*)/) ?? [];

  /** @param {HTMLElement} content */
  function present(content) {
    if (signal.aborted) return;
    main.inert = false;
    main.replaceChildren(content);
    const folds = main.querySelectorAll("details");
    if (folds.length === place.unfolded?.length) for (const [i, fold] of folds.entries()) fold.open ||= place.unfolded[i];
    const alike = place.focus ? main.querySelectorAll(place.focus.selector) : [];
    const focus = alike[place.focus?.nth ?? 0] ?? alike[0];
    (focus instanceof HTMLElement ? focus : main).focus({ preventScroll: true });
    scrollTo(0, place.scroll);
    shown = place;
    for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.getAttribute("href") === `#/${name}` ? "page" : null;
  }

  /** @param {unknown} error */
  function fail(error) {
    if (signal.aborted) return;
    if (!(error instanceof ApiError)) reportError(error);
    dismissQuestions();
    present(refused(error, "not_found")
      ? deadEnd(t.page.nothingHere, problemText(error), me()?.username ? undefined : signInLink())
      : deadEnd(t.page.failed, problemText(error), button(t.common.tryAgain, showScreen, { look: "primary" })));
    visit.abort();
  }

  const screen = standIn() || screens.get(name) || (async () => deadEnd(t.page.nothingHere, t.page.noSuchPage));
  await screen({ id, query: new URLSearchParams(query), signal, memory: place.memory, fail }).then(present, fail);
}

/**
 * Tells the focused control by its key, or a link by its address. A list may have several that are alike, such as one player's name.
 * @type {(main: HTMLElement) => Place["focus"]}
 */
function focusIn(main) {
  const focused = main.querySelector(":focus");
  const name = ["data-key", "href"].find((each) => focused?.hasAttribute(each));
  if (!focused || !name) return undefined;
  const selector = `[${name}="${CSS.escape(focused.getAttribute(name) ?? "")}"]`;
  return { selector, nth: [...main.querySelectorAll(selector)].indexOf(focused) };
}

/** Puts the screen's memory in its history entry, where it outlasts a reload. */
export function saveMemory() {
  const { memory } = currentPlace();
  history.replaceState({ key: history.state.key, memory }, "");
}

/** Loads the whole page again, with the screen's memory. */
export function reloadPage() {
  visit.abort(); // which is when a screen notes what has been typed
  saveMemory();
  location.reload();
}

/** @returns {Place} */
function currentPlace() {
  const { key = Math.random(), memory = new Map() } = history.state ?? {};
  if (!history.state) history.replaceState({ key }, "");
  const place = places.get(key) ?? { scroll: 0, memory };
  places.set(key, place);
  return place;
}

/** What is private may be the visitor's own, so signing in leads back to this address. */
const signInLink = () => linkButton(t.account.signIn, `#/sign-in?${new URLSearchParams({ then: location.hash.slice("#/".length) })}`, { look: "primary" });

/**
 * A page that says why there is nothing to see, with a way home.
 * @type {(title: string, text: string, action?: HTMLElement) => HTMLElement}
 */
export function deadEnd(title, text, action) {
  setTitle(title);
  return h("section", { class: "message" },
    h("h1", {}, title),
    h("p", { class: "lead" }, text),
    h("div", { class: "actions" }, action, linkButton(t.page.home, "#/", { look: action ? "" : "primary" })));
}
