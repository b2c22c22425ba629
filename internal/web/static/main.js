// Starts the client.
import { refused } from "/kit/index.js";
import { bannedScreen } from "./account/banned.js";
import { resetScreen } from "./account/reset.js";
import { accountScreen } from "./account/screen.js";
import { signInScreen } from "./account/sign-in.js";
import { analysisScreen } from "./analysis/screen.js";
import { client, follow, onSwitch, refreshMe, startClient } from "./api/client.js";
import { archiveScreen } from "./archive/screen.js";
import { announceFriendRequests } from "./friends/news.js";
import { friendsScreen } from "./friends/screen.js";
import { showCallBar } from "./game/call.js";
import { joinScreen } from "./game/join.js";
import { roomScreen } from "./game/room.js";
import { gameScreen } from "./game/screen.js";
import { homeScreen } from "./home/screen.js";
import { learnScreen } from "./learn/screen.js";
import { headToHeadScreen } from "./players/head-to-head.js";
import { leaderboardScreen } from "./players/leaderboard.js";
import { playerScreen } from "./players/player.js";
import { startPushes } from "./push/subscription.js";
import { puzzleScreen } from "./puzzles/screen.js";
import { importScreen } from "./records/import.js";
import { replayScreen } from "./replay/screen.js";
import { showSearchBar } from "./search/bar.js";
import { setupScreen } from "./setup/screen.js";
import { showBlockedEntrants } from "./tournaments/blocked.js";
import { tournamentFormScreen } from "./tournaments/form.js";
import { tournamentListScreen } from "./tournaments/list.js";
import { tournamentScreen } from "./tournaments/screen.js";
import { ignoreDoublePresses } from "./ui/double-press.js";
import { drawFrame } from "./ui/frame.js";
import { tellFailure, toast } from "./ui/notices.js";
import { showScreen, startRouter } from "./ui/router.js";
import { t } from "./words/language.js";

/** @type {Parameters<typeof startRouter>[0]} */
const screens = {
  "": homeScreen,
  new: setupScreen,
  game: gameScreen,
  join: joinScreen,
  room: roomScreen,
  games: archiveScreen,
  archive: archiveScreen,
  replay: replayScreen,
  analysis: analysisScreen,
  import: importScreen,
  learn: learnScreen,
  puzzles: puzzleScreen,
  players: (route) => (!route.id ? leaderboardScreen : route.query.get("opponent") ? headToHeadScreen : playerScreen)(route),
  tournaments: (route) => (route.id === "new" || route.query.has("edit") ? tournamentFormScreen : route.id ? tournamentScreen : tournamentListScreen)(route),
  friends: friendsScreen,
  account: accountScreen,
  admin: async (route) => (await import("./admin/screen.js")).adminScreen(route),
  "sign-in": signInScreen,
  reset: resetScreen,
};

// Of all the failures that no screen waits for, only a search that has lapsed has that code.
startClient((error) => (refused(error, "seat_gone") ? toast(t.search.lapsed) : tellFailure(error))).then(() => {
  onSwitch(showScreen);
  follow(client.session, ({ revoked }) => {
    if (!revoked) return;
    toast(t.problems.unauthenticated);
    client.signOut(); // they have been told, so their next action may make a new guest
  });
  ignoreDoublePresses();
  drawFrame();
  showSearchBar();
  showCallBar();
  startPushes();
  announceFriendRequests();
  showBlockedEntrants();
  refreshMe().catch(tellFailure);
  startRouter(screens, () => client.session.get().banned && bannedScreen);
});
