// Where the link to a private game leads. Such a game cannot be seen until it is joined, so the page promises no seat.
import { getHoles, getLayouts } from "../api/geometry.js";
import { ApiError, refused } from "../api/http.js";
import { call, me } from "../api/session.js";
import { layoutPicture } from "../board/still.js";
import { button, linkButton } from "../ui/controls.js";
import { h, setTitle } from "../ui/dom.js";
import { deadEnd } from "../ui/router.js";
import { lookUp, t } from "../words/language.js";

/** @param {Route} route */
export async function joinScreen({ id, query, signal }) {
  const code = query.get("code");
  /** Takes the code out of the address bar and the Back button. */
  const enter = () => signal.aborted || location.replace(`#/game/${id}`);
  /** @param {string} reason */
  const ended = (reason) => deadEnd(t.join.dead, reason, linkButton(t.actions.newGame, "#/new", { look: "primary" }));

  async function join() {
    try {
      await call("POST /v1/games/{id}/join", { path: { id }, body: { join_code: code ?? undefined }, signal });
      enter();
    } catch (error) {
      const reason = error instanceof ApiError && lookUp(t.join.reasons, error.code === "invalid_request" ? "not_found" : error.code);
      if (!reason) throw error;
      element.replaceWith(ended(reason));
    }
  }

  if (id && me() && await isVisible(id, signal)) enter();
  else if (!id || !code) return ended(t.join.reasons.not_found);

  const [layouts, holes] = await Promise.all([getLayouts(), getHoles("star")]);
  setTitle(t.join.title);
  const element = h("section", { class: "message" },
    layoutPicture(layouts[0], holes),
    h("h1", {}, t.join.title),
    h("p", { class: "lead" }, t.join.lead),
    button(t.actions.join, join, { look: "primary" }));
  return element;
}

/** @type {(id: string, signal: AbortSignal) => Promise<boolean>} */
function isVisible(id, signal) {
  return call("GET /v1/games/{id}", { path: { id }, signal }).then(() => true, (error) => {
    if (refused(error, "not_found")) return false;
    throw error;
  });
}
