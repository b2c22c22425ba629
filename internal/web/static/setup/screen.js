// The form for a new game. It suggests values only for fields that the user has not touched, and keeps those that
// they have, through a change of mode or language, and through Back or a reload.
import { getHoles, getLayouts } from "../api/geometry.js";
import { idempotencyKey } from "../api/http.js";
import { call } from "../api/session.js";
import { coloredSeats, layoutPicture } from "../board/still.js";
import { playerInAddress } from "../players/names.js";
import { startSearch } from "../search/search.js";
import { whileBusy } from "../ui/controls.js";
import { fill, h, setText, setTitle } from "../ui/dom.js";
import { go, saveMemory } from "../ui/router.js";
import { t } from "../words/language.js";
import { nameBots, setupFields, showApplicable } from "./fields.js";
import { GuestList } from "./guests.js";
import { MODES, gameRequest, matchRequest } from "./settings.js";

/** @param {Route} route */
export async function setupScreen({ query, signal, memory: touched }) {
  const [layouts, star, diamond, invited] =
    await Promise.all([getLayouts(), getHoles("star"), getHoles("diamond"), playerInAddress(query.get("invite"), signal)]);
  const guests = new GuestList(() => {
    touched.set("guests", JSON.stringify(guests.players));
    saveMemory();
    update();
  }, signal);
  const firstMode = (MODES.find(({ mode }) => mode === query.get("mode")) ?? MODES[0]).mode;
  const picture = h("div", { class: "setup-picture" });
  const submit = h("button", { class: "button primary" });
  const form = h("form", { onchange: changed, onsubmit: start },
    h("header", { class: "page-title" }, h("h1", {}, t.setup.title), h("a", { class: "link", href: "#/tournaments" }, t.tournaments.title)),
    ...setupFields(layouts, firstMode, guests.element), h("div", { class: "submit" }, submit));
  // A browser cannot point at a fault in a field that is folded away.
  form.addEventListener("invalid", ({ target }) => target instanceof Element && target.closest("details")?.setAttribute("open", ""), true);

  /** @param {string} name */
  const control = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
  /** @param {string} name */
  const read = (name) => (control(name).type === "checkbox" ? String(control(name).checked) : control(name).value);
  /** @type {(name: string, value: string) => void} */
  const write = (name, value) => Object.assign(control(name), control(name).type === "checkbox" ? { checked: value === "true" } : { value });
  /** @type {(name: string, value: string) => void} */
  const suggest = (name, value) => write(name, touched.get(name) ?? value);
  const chosenLayout = () => layouts.find(({ name }) => name === read("layout")) ?? layouts[0];

  /** @param {Event} event */
  function changed({ target }) {
    const name = target instanceof Element && target.getAttribute("name");
    if (name) touched.set(name, read(name));
    saveMemory();
    update();
  }

  function update() {
    const mode = read("mode");
    if (mode === "link") suggest("players", String(Math.max(2, guests.players.length + 1)));
    const fitting = layouts.filter(({ players }) => players === Number(read("players")));
    write("layout", (fitting.find(({ name }) => name === touched.get("layout")) ?? fitting[0]).name);
    suggest("visibility", mode === "link" || mode === "local" ? "unlisted" : "public");
    const layout = chosenLayout();
    const openSeats = layout.players - 1 - guests.players.length;
    const strangers = mode === "match" || (mode === "link" && read("visibility") === "public" && openSeats > 0);
    const againstEngine = mode === "link" && guests.players.some(({ engine }) => engine);
    suggest("anti_spoiling", String(strangers || againstEngine));
    suggest("stall_limit", strangers ? "20" : "0");
    suggest("clock", strangers || read("rated") === "true" ? "steady" : "");
    for (const { seat } of layout.seats.slice(1)) suggest(`level${seat}`, read("level"));

    showApplicable(form, { mode, layout, strangers, invited: guests.players.length });
    nameBots(form, coloredSeats(layout, read("color")));
    guests.limitTo(layout.players - 1);
    setText(submit, { link: openSeats > 0 ? t.setup.getLink : t.setup.sendInvitations, match: t.modes.match.title }[mode] ?? t.setup.start);
    fill(picture, layoutPicture(layout, new FormData(form).has("diamond") ? diamond : star, read("color")));
  }

  /** @param {Event} event */
  function start(event) {
    event.preventDefault();
    const data = new FormData(form);
    return whileBusy(submit, async () => {
      const game = await (data.get("mode") === "match"
        ? startSearch(matchRequest(data), signal)
        : call("POST /v1/games", { body: gameRequest(data, chosenLayout(), guests.players), header: idempotencyKey(), signal }));
      go(`#/game/${game.id}`, signal);
    });
  }

  guests.set(JSON.parse(touched.get("guests") ?? JSON.stringify(invited ? [invited] : [])));
  for (const [name, value] of touched) if (control(name)) write(name, value);
  update();
  setTitle(t.setup.title);
  return h("div", { class: "setup" }, form, picture);
}
