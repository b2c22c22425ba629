// Starts the client.
import { bannedScreen } from "./account/banned.js";
import { accountScreen } from "./account/screen.js";
import { signInScreen } from "./account/sign-in.js";
import { analysisScreen } from "./analysis/screen.js";
import { sendLeftovers } from "./api/outbox.js";
import { account, isBanned, refreshMe } from "./api/session.js";
import { archiveScreen } from "./archive/screen.js";
import { showCallBar } from "./game/call.js";
import { joinScreen } from "./game/join.js";
import { gameScreen } from "./game/screen.js";
import { homeScreen } from "./home/screen.js";
import { learnScreen } from "./learn/screen.js";
import { leaderboardScreen } from "./players/leaderboard.js";
import { playerScreen } from "./players/player.js";
import { importScreen } from "./records/import.js";
import { replayScreen } from "./replay/screen.js";
import { showSearchBar } from "./search/bar.js";
import { resumeSearch } from "./search/search.js";
import { setupScreen } from "./setup/screen.js";
import { showBlockedEntrants } from "./tournaments/blocked.js";
import { newTournamentScreen } from "./tournaments/create.js";
import { tournamentListScreen } from "./tournaments/list.js";
import { tournamentScreen } from "./tournaments/screen.js";
import { drawFrame } from "./ui/frame.js";
import { tellFailure, toast } from "./ui/notices.js";
import { showScreen, startRouter } from "./ui/router.js";
import { t } from "./words/language.js";

account.addEventListener("switch", showScreen);
account.addEventListener("revoked", () => toast(t.problems.unauthenticated));

drawFrame();
showSearchBar();
showCallBar();
showBlockedEntrants();
resumeSearch();
sendLeftovers().catch(tellFailure);
refreshMe().catch(tellFailure);
startRouter({
  "": homeScreen,
  new: setupScreen,
  game: gameScreen,
  join: joinScreen,
  games: archiveScreen,
  archive: archiveScreen,
  replay: replayScreen,
  analysis: analysisScreen,
  import: importScreen,
  learn: learnScreen,
  players: (route) => (route.id ? playerScreen(route) : leaderboardScreen(route)),
  tournaments: (route) => (route.id === "new" ? newTournamentScreen : route.id ? tournamentScreen : tournamentListScreen)(route),
  account: accountScreen,
  "sign-in": signInScreen,
}, () => isBanned() && bannedScreen);
