// Adding, confirming and removing the address to which a password reset is mailed.
import { client } from "../api/client.js";
import { h } from "../ui/dom.js";
import { actionForm } from "../ui/form.js";
import { t } from "../words/language.js";
import { codeField, emailField, passwordField } from "./fields.js";

/**
 * @param {Player} player
 * @param {(text: string) => void} changed says so, and shows the account again
 */
export function emailSettings({ email, pending_email: pending }, changed) {
  const confirm = pending && actionForm({
    fields: [h("p", { class: "advice" }, t.email.sentTo(pending)), codeField()],
    label: t.email.confirm,
    submit: async ({ code }) => {
      await client.api("POST /v1/me/email/confirm", { body: { code } });
      changed(t.email.confirmed);
    },
  });
  const address = pending ?? email;
  const change = actionForm({
    fields: [emailField(address, address && t.email.removeHelp, !address), passwordField("current_password", t.fields.password)],
    label: pending ? t.email.sendAgain : t.common.save,
    submit: async ({ email, current_password }) => {
      const player = await client.api("PATCH /v1/me", { body: { email: email.trim(), current_password, locale: t.locale } });
      changed(player.pending_email ? t.email.sent : t.account.saved);
    },
  });
  return [h("p", {}, email ? t.email.resetsGoTo(email) : t.email.lead), confirm, change];
}
