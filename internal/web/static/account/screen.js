// The player's account: their name, signing up, switching, their devices, whom they block, and deleting it all.
import { client, getServer, refreshMe } from "../api/client.js";
import { pushSettings } from "../push/controls.js";
import { blockList } from "../safety/blocks.js";
import { button, linkButton } from "../ui/controls.js";
import { h, setTitle } from "../ui/dom.js";
import { actionForm } from "../ui/form.js";
import { toast } from "../ui/notices.js";
import { showScreen } from "../ui/router.js";
import { t } from "../words/language.js";
import { deleteAccountButton } from "./delete.js";
import { deviceList } from "./devices.js";
import { emailSettings } from "./email.js";
import { nameField, newPasswordField, passwordField, usernameField } from "./fields.js";
import { holidayPanel } from "./holiday.js";

/** @param {Route} route */
export async function accountScreen(route) {
  const [{ email: hasMail }] = await Promise.all([getServer(), refreshMe()]);
  const passwordHelp = hasMail ? t.email.passwordHelp : t.account.passwordHelp;
  const { player, others } = client.session.get();
  const username = player?.username;
  const rename = actionForm({
    fields: [nameField(player?.name)],
    label: t.common.save,
    submit: async ({ name }) => {
      await updateMe({ name: name.trim() });
      return t.account.saved;
    },
    explain: (error) => (error.code === "forbidden" ? t.account.nameLocked : undefined),
  });
  const [devices, blocks, holiday] = await Promise.all([username ? deviceList(route) : null, player && blockList(route), player && holidayPanel(route)]);
  const fold = foldsIn(route.memory);

  setTitle(t.account.title);
  return h("div", { class: "page narrow" },
    h("header", { class: "page-title" },
      h("h1", {}, t.account.title),
      username ? button(t.account.signOut, () => client.signOut(), { symbol: "door" }) : linkButton(t.account.signIn, "#/sign-in")),
    h("p", { class: "lead" }, username ? t.account.signedInAs(username) : t.account.guestLead),
    others.length > 0 && panel(t.account.others, h("ul", { class: "rows" }, ...others.map(sessionRow))),
    !username && panel(t.account.signUp, signUpForm(passwordHelp, route.signal)),
    panel(t.account.profile, rename, player && h("a", { class: "link", href: `#/players/${player.id}` }, t.account.seePage)),
    player && h("div", { class: "panel folds" },
      fold(t.push.title, [pushSettings()]),
      holiday && fold(t.holiday.title, [holiday.element], holiday.isOn),
      username && (hasMail || player.email) && fold(t.email.title, emailSettings(player, (text) => changed(text, route.signal)), Boolean(player.pending_email)),
      username && fold(t.account.changeUsername, [usernameForm(username, route.signal)]),
      username && fold(t.account.changePassword, [
        passwordForm(username, passwordHelp, route.signal), hasMail && player.email && h("a", { class: "link", href: "#/reset" }, t.email.forgot),
      ]),
      devices && fold(t.account.devices, [devices]),
      blocks && fold(t.safety.blocks, [blocks]),
      fold(t.account.delete, [h("p", {}, t.account.deleteHelp), h("div", { class: "actions" }, deleteAccountButton())])));
}

/**
 * Makes folded sections. One that the user opens is still open when the screen is drawn again.
 * @type {(memory: Route["memory"]) => (title: string, content: Child[], open?: boolean) => HTMLElement}
 */
const foldsIn = (memory) => (title, content, open) => {
  const details = h("details", { "aria-label": title, open: open || memory.get(title) === "open" },
    h("summary", {}, title), h("div", { class: "stack" }, ...content));
  details.addEventListener("toggle", () => memory.set(title, details.open ? "open" : ""));
  return details;
};

/** @type {(title: string, ...content: Child[]) => HTMLElement} */
const panel = (title, ...content) => h("section", { class: "panel stack", "aria-label": title }, h("h2", {}, title), ...content);

/**
 * Says that a change has been made, and shows the account as it then is.
 * @type {(text: string, signal: AbortSignal) => void}
 */
function changed(text, signal) {
  toast(text);
  if (!signal.aborted) showScreen();
}

/** @type {(passwordHelp: string, signal: AbortSignal) => HTMLElement} */
const signUpForm = (passwordHelp, signal) => actionForm({
  fields: [usernameField(undefined, t.account.usernameHelp), newPasswordField(t.fields.password, passwordHelp)],
  label: t.account.signUp,
  submit: async ({ username, password }) => {
    await updateMe({ username: username.trim(), password });
    changed(t.account.signedUp, signal);
  },
});

/**
 * The username and the password each have a form, so that neither a stale page nor a password manager changes one with the other.
 * @type {(current: string, signal: AbortSignal) => HTMLElement}
 */
const usernameForm = (current, signal) => actionForm({
  fields: [usernameField(current), passwordField("current_password", t.fields.password)],
  label: t.common.save,
  submit: async ({ username, current_password }) => {
    await updateMe({ username: username.trim(), current_password });
    changed(t.account.saved, signal);
  },
  explain: (error) => (error.code === "forbidden" ? t.account.usernameLocked : undefined),
});

/** @type {(username: string, help: string, signal: AbortSignal) => HTMLElement} */
const passwordForm = (username, help, signal) => actionForm({
  fields: [
    h("input", { hidden: true, value: username, autocomplete: "username" }), // tells a password manager whose it is
    passwordField("current_password", t.fields.current_password),
    newPasswordField(t.account.newPassword, help),
  ],
  label: t.common.save,
  submit: async ({ password, current_password }) => {
    await updateMe({ password, current_password });
    changed(t.account.passwordChanged, signal);
  },
});

/** @param {Session} session */
function sessionRow(session) {
  const { name, username } = session.player;
  return h("li", {},
    h("span", { class: "row-name" }, h("bdi", {}, name), h("small", {}, username ? `@${username}` : t.account.guest)),
    button(t.account.switchTo, () => client.switchTo(session)));
}

/** @param {Arguments<"PATCH /v1/me">["body"]} body */
const updateMe = (body) => client.api("PATCH /v1/me", { body });
