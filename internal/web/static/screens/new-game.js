// The form for a new game. A field that does not apply is hidden and disabled, which keeps it out of the request.
import { createGame, findMatch, getLayouts } from "../api/games.js";
import { marbleIcon } from "../board/marble.js";
import { COLORS, layoutPicture } from "../board/still.js";
import { field, select, tile, toggle, whileBusy } from "../ui/controls.js";
import { fill, h, setTitle } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { BOT_LEVELS, capital, clockText, layoutWords } from "../ui/words.js";
import { CLOCKS, MODES, gameRequest, matchRequest } from "./settings.js";

/** @typedef {{mode: string, layout: Layout, strangers: boolean, form: FormData}} Choices */

/** @param {Route} route */
export async function newGameScreen({ query }) {
  const layouts = await getLayouts();
  const firstMode = (MODES.find(({ mode }) => mode === query.get("mode")) ?? MODES[0]).mode;
  const sizes = [...new Set(layouts.map(({ players }) => players))];

  /** @type {Map<HTMLFieldSetElement, (choices: Choices) => unknown>} */
  const conditions = new Map();
  /** @type {(applies: (choices: Choices) => unknown, ...content: Child[]) => HTMLElement} */
  function when(applies, ...content) {
    const element = h("fieldset", { class: "optional", role: "none" }, ...content);
    conditions.set(element, applies);
    return element;
  }

  const picture = h("div", { class: "setup-picture" });
  const submit = h("button", { class: "button primary" });
  const form = h("form", { onchange: update, onsubmit: start },
    h("h1", {}, "New game"),
    group("Who with", "mode-tiles", ...MODES.map(({ mode, symbol, title }) =>
      tile("mode", mode, mode === firstMode, icon(symbol), h("b", {}, title)))),
    group("Players", "row", ...sizes.map((size, i) => tile("players", String(size), i === 0, h("b", {}, String(size))))),
    group("Layout", "layout-tiles", ...layouts.map(({ name, players }, i) => {
      const [title, summary] = layoutWords(name);
      return when(({ layout }) => layout.players === players, tile("layout", name, i === 0, h("b", {}, title), h("small", {}, summary)));
    })),
    when(({ mode }) => mode === "bots", group("Bot strength", "row", ...BOT_LEVELS.map((title, i) =>
      tile("level", String(i + 1), i === 1, h("b", {}, String(i + 1)), h("small", {}, title))))),
    when(({ mode }) => mode === "local", group("Names", "pairs", ...Array.from({ length: Math.max(...sizes) }, (_, seat) =>
      when(({ layout }) => seat < layout.players,
        h("input", { name: `name${seat}`, maxlength: 40, placeholder: `Player ${seat + 1}`, "aria-label": `Player ${seat + 1}` }))))),
    group("Your colour", "row", ...COLORS.map((color) => tile("color", color, color === "blue",
      marbleIcon({ corner: layouts[0].seats[0].sets[0].corner, color }), h("small", {}, capital(color))))),
    h("div", { class: "pairs" },
      field("Clock", select("clock", [["", "No clock"], ...Object.entries(CLOCKS).map(([key, clock]) => [key, clockText(clock)])])),
      when(({ mode }) => mode !== "match", field("Who can see it", select("visibility", [
        ["public", "Everyone: it is listed"], ["unlisted", "Anyone with the link"], ["private", "Only its players"],
      ], firstMode === "link" ? "unlisted" : "public")))),
    when(({ mode, form }) => (mode === "link" || mode === "match") && form.get("clock"),
      toggle("rated", "Rated", "The result counts towards everyone’s rating.")),
    when(({ strangers }) => strangers, h("p", { class: "advice" },
      "With strangers we suggest a clock, “No blocking” and a limit on idle moves, so that nobody can hold the game up. ",
      "They are set for you; change them if you like.")),
    h("details", { class: "rules" },
      h("summary", {}, "House rules"),
      toggle("extended_jumps", "Long jumps", "Jump a marble any distance away, and land as far beyond it."),
      toggle("target_lock", "Stay in the target", "A marble that has reached its target cannot leave it.", true),
      toggle("anti_spoiling", "No blocking", "Rivals’ marbles left in your target count as filling it."),
      when(({ layout }) => layout.players > 2,
        toggle("play_on", "Play for every place", "After someone wins, the others race on.")),
      when(({ layout }) => layout.boards.includes("diamond"),
        toggle("diamond", "Diamond board", "Leave out the four side corners.")),
      h("div", { class: "pairs" },
        field("Idle moves allowed", select("stall_limit", [["0", "No limit"], ...["5", "10", "20", "50"].map((n) => [n, `Out after ${n}`])]),
          "Moves that bring a player no nearer to home."),
        when(({ form }) => !form.has("rated"),
          field("Most moves each", h("input", { name: "turn_limit", type: "number", min: 1, max: 1000, placeholder: "Standard" }),
            "After that, the nearest to home wins.")),
        when(({ mode, form }) => mode !== "match" && !form.has("rated"),
          field("First move", select("first_seat", [["", "Toss a coin"], ["0", "Me"], ["1", "The next player"]]))))),
    h("div", { class: "submit" }, submit));

  /** @param {string} name */
  const control = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
  const chosenLayout = () => layouts.find(({ name }) => name === control("layout").value) ?? layouts[0];
  let suggested = false;

  /** @param {Event} [event] */
  async function update(event) {
    const mode = control("mode").value;
    const players = Number(control("players").value);
    if (chosenLayout().players !== players) control("layout").value = layouts.find((each) => each.players === players)?.name ?? "";
    if (event?.target instanceof HTMLInputElement && event.target.name === "mode") {
      control("visibility").value = mode === "link" ? "unlisted" : "public";
    }
    const strangers = mode === "match" || (mode === "link" && control("visibility").value === "public");
    if (strangers !== suggested) {
      suggested = strangers;
      control("anti_spoiling").checked = strangers;
      control("stall_limit").value = strangers ? "20" : "0";
      control("clock").value = strangers ? control("clock").value || "steady" : "";
    }
    const layout = chosenLayout();
    for (const [element, applies] of conditions) {
      element.hidden = element.disabled = !applies({ mode, layout, strangers, form: new FormData(form) });
    }
    submit.textContent = { link: "Get the invite link", match: "Find opponents" }[mode] ?? "Start the game";
    fill(picture, await layoutPicture(layout, new FormData(form).has("diamond") ? "diamond" : "star", control("color").value));
  }

  /** @param {SubmitEvent} event */
  function start(event) {
    event.preventDefault();
    const data = new FormData(form);
    return whileBusy(submit, async () => {
      const game = await (data.get("mode") === "match" ? findMatch(matchRequest(data)) : createGame(gameRequest(data, chosenLayout())));
      location.hash = `#/game/${game.id}`;
    });
  }

  await update();
  setTitle("New game");
  return h("div", { class: "setup" }, form, picture);
}

/** @type {(legend: string, look: string, ...content: Child[]) => HTMLElement} */
const group = (legend, look, ...content) => h("fieldset", {}, h("legend", {}, legend), h("div", { class: look }, ...content));
