// The button that shows the player's name, and changes it.
import { account, me, rename } from "../api/session.js";
import { field } from "./controls.js";
import { fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { ask } from "./notices.js";

/** @param {HTMLElement} element */
export function mountProfile(element) {
  function draw() {
    const name = me()?.name ?? "Guest";
    element.ariaLabel = `${name}: change your name`;
    fill(element, icon("person"), h("bdi", {}, name));
  }
  draw();
  account.addEventListener("change", draw);
  element.addEventListener("click", async () => {
    const input = h("input", { name: "name", value: me()?.name, required: true, maxlength: 40, autocomplete: "nickname" });
    const content = field("Name", input, "Other players see it. Your games are kept for this browser, with no sign-up.");
    if (await ask("What shall we call you?", content, "Save")) await rename(input.value.trim());
  });
}
