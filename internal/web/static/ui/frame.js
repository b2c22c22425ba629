// What surrounds every screen: the masthead, and the banner of an outage.
import { connection } from "../api/connection.js";
import { t } from "../words/language.js";
import { fill, find, h } from "./dom.js";

export function drawFrame() {
  document.documentElement.lang = t.locale;
  find(".brand").ariaLabel = t.frame.home;
  find("nav").ariaLabel = t.frame.menu;
  fill(find("nav"),
    h("a", { href: "#/new" }, t.frame.play),
    h("a", { href: "#/games" }, t.archive.title),
    h("a", { href: "/docs" }, t.frame.api));

  const banner = find("#offline");
  banner.textContent = t.frame.offline;
  connection.addEventListener("lost", () => (banner.hidden = false));
  connection.addEventListener("restored", () => (banner.hidden = true));
}
