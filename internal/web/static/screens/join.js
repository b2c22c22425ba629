// Where the link to a private game leads. Such a game cannot be seen until it is joined.
import { getLayouts, joinGame } from "../api/games.js";
import { layoutPicture } from "../board/still.js";
import { button } from "../ui/controls.js";
import { h, setTitle } from "../ui/dom.js";

/** @param {Route} route */
export async function joinScreen({ id, query }) {
  async function join() {
    await joinGame(id, query.get("code"));
    location.replace(`#/game/${id}`); // takes the code out of the address bar and the Back button
  }
  const picture = await layoutPicture((await getLayouts())[0]);
  setTitle("You are invited");
  return h("section", { class: "message" },
    picture,
    h("h1", {}, "You are invited"),
    h("p", { class: "lead" }, "A seat is waiting for you in a private game of Chinese Checkers."),
    button("Join the game", join, { look: "primary" }));
}
