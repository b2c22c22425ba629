// Gives up a seat or an invitation, whichever screen is on show by the time that the server answers.
import { refused } from "./http.js";
import { call } from "./session.js";

/** @param {string} id of a game */
export async function leaveGame(id) {
  await call("POST /v1/games/{id}/leave", { path: { id } }).catch((error) => {
    // That is how a repeat is answered, when the first try worked and its reply was lost.
    if (!refused(error, "forbidden", "not_found")) throw error;
  });
}
