// Tells the user, on any screen, when someone whom they block enters their round robin, while there is still time to leave.
import { pause } from "../api/connection.js";
import { persist } from "../api/follow.js";
import { account, call, isBanned, me } from "../api/session.js";
import { tellFailure, toast } from "../ui/notices.js";
import { t } from "../words/language.js";
import { tournamentName } from "../words/tournaments.js";

/** A long poll would hold one of the browser's few connections for as long as the tournament is open. */
const CHECK_SECONDS = 15;

/** @type {Set<string>} Each a tournament's id, with those of the players that the user has been told of. */
const told = new Set();
let watch = new AbortController();

export function showBlockedEntrants() {
  document.addEventListener("visibilitychange", watchBlockedEntrants);
  account.addEventListener("switch", watchBlockedEntrants);
  watchBlockedEntrants();
}

/** Starts over. The checks stop by themselves once the player is in no open round robin. */
export function watchBlockedEntrants() {
  watch.abort();
  watch = new AbortController();
  check(watch.signal).catch(tellFailure);
}

/** @param {AbortSignal} signal */
async function check(signal) {
  while (me() && !isBanned() && !document.hidden) {
    const { items } = await persist(() => call("GET /v1/tournaments", { query: { player: me()?.id, status: "open", limit: 200 }, signal }), signal);
    const entered = items.filter(({ joined, format }) => joined && format === "round_robin");
    if (entered.length === 0) return;
    const news = entered.find(({ id, blocked_ids }) => blocked_ids.length > 0 && !told.has(id + blocked_ids));
    if (news) {
      told.add(news.id + news.blocked_ids);
      if (!location.hash.includes(news.id)) toast(t.tournaments.blockedIn(tournamentName(news))); // its own page says so already
    }
    await pause(CHECK_SECONDS);
  }
}
