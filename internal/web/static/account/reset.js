// Replacing a forgotten password, with a code that is mailed.
import { client, getServer, me } from "../api/client.js";
import { button } from "../ui/controls.js";
import { h, setTitle } from "../ui/dom.js";
import { actionForm } from "../ui/form.js";
import { toast } from "../ui/notices.js";
import { saveMemory } from "../ui/router.js";
import { t } from "../words/language.js";
import { codeField, emailField, newPasswordField } from "./fields.js";

/** @param {Route} route */
export async function resetScreen({ query, signal, memory }) {
  const panel = h("section", { class: "panel stack" });

  /** @param {...HTMLElement} content */
  function show(...content) {
    panel.replaceChildren(...content);
    panel.querySelector("input")?.focus();
  }

  /** @param {string | undefined} address */
  const askForAddress = (address) => show(actionForm({
    fields: [emailField(address, t.email.resetHelp)],
    label: t.email.send,
    submit: async ({ email }) => {
      await client.api("POST /v1/password-resets", { body: { email, locale: t.locale }, signal });
      // A phone may reload the page while its owner reads the mail.
      memory.set("email", email);
      saveMemory();
      askForCode(email);
    },
  }));

  /** @param {string} email */
  const askForCode = (email) => show(actionForm({
    fields: [h("p", { class: "advice" }, t.email.resetSent(email)), codeField(), newPasswordField(t.account.newPassword, t.email.passwordHelp)],
    label: t.email.reset,
    submit: async ({ code, password }) => {
      await client.signIn({ email, code, password }, { signal });
      toast(t.email.wasReset(me()?.username ?? ""));
      location.replace(`#/${query.get("then") ?? "account"}`);
    },
  }), h("div", { class: "actions" }, button(t.email.noMail, () => askForAddress(email))));

  const mailed = memory.get("email");
  if (!(await getServer()).email) show(h("p", {}, t.problems.email_disabled));
  else if (mailed) askForCode(mailed);
  else askForAddress(me()?.email);
  setTitle(t.email.reset);
  return h("div", { class: "page narrow" }, h("h1", {}, t.email.reset), panel);
}
