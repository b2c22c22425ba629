// The button that shows the player's name, and changes it.
import { account, me, updateMe } from "../api/session.js";
import { field } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { ask, tellFailure } from "../ui/notices.js";
import { t } from "../words/language.js";

/** @param {HTMLElement} element */
export function mountProfile(element) {
  function draw() {
    const name = me()?.name ?? t.account.guest;
    element.ariaLabel = t.account.open(name);
    fill(element, icon("person"), h("bdi", {}, name));
  }
  draw();
  account.addEventListener("change", draw);
  element.addEventListener("click", async () => {
    const input = h("input", { name: "name", value: me()?.name, required: true, maxlength: 40, autocomplete: "nickname" });
    if (await ask(t.account.askName, field(t.fields.name, input, t.account.nameHelp), t.common.save)) await updateMe({ name: input.value.trim() }).catch(tellFailure);
  });
}
