// Signing in to an account that was made on another device, or before this browser was cleared.
import { client, getServer, me } from "../api/client.js";
import { h, setTitle } from "../ui/dom.js";
import { actionForm } from "../ui/form.js";
import { playerName } from "../words/games.js";
import { t } from "../words/language.js";
import { passwordField, usernameField } from "./fields.js";

/** @param {Route} route */
export async function signInScreen({ query, signal }) {
  const { email: hasMail } = await getServer();
  const player = me();
  if (player?.username && !signal.aborted) location.replace(`#/${query.get("then") ?? ""}`);

  setTitle(t.account.signIn);
  return h("div", { class: "page narrow" },
    h("h1", {}, t.account.signIn),
    player && h("p", { class: "advice" }, t.account.guestIsKept(playerName(player))),
    h("section", { class: "panel" }, actionForm({
      fields: [usernameField(), passwordField("password", t.fields.password)],
      label: t.account.signIn,
      submit: ({ username, password }) => client.signIn({ username: username.trim(), password }, { signal }),
      explain: (error) => (error.code === "unauthenticated" ? t.account.wrongSignIn : undefined),
    })),
    hasMail && h("a", { class: "link", href: `#/reset?${query}` }, t.email.forgot),
    h("a", { class: "link", href: "#/account" }, t.account.noAccount));
}
