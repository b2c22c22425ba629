// The fields of an account, with the API's limits, and with the hints that password managers go by.
import { field } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { t } from "../words/language.js";

/** @param {string | undefined} value */
export const nameField = (value) =>
  field(t.fields.name, h("input", { name: "name", value, required: true, maxlength: 40, autocomplete: "nickname" }), t.account.nameHelp);

/** @type {(value?: string, help?: string) => HTMLElement} */
export const usernameField = (value, help) => field(t.fields.username,
  h("input", { name: "username", value, required: true, maxlength: 32, autocomplete: "username", autocapitalize: "none", spellcheck: "false" }), help);

/** @type {(name: string, label: string) => HTMLElement} */
export const passwordField = (name, label) =>
  field(label, h("input", { name, type: "password", required: true, maxlength: 256, autocomplete: "current-password" }));

/** @param {string} label */
export const newPasswordField = (label) => field(label,
  h("input", { name: "password", type: "password", required: true, minlength: 8, maxlength: 256, autocomplete: "new-password" }), t.account.passwordHelp);
