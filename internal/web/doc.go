// Package web holds the web client: static files that use the JavaScript kit, as any other app would.
//
// The files in static are embedded and served as they are: ES modules with JSDoc types, and no framework or build step.
// Each feature has a directory with its screens and styles, and all share api, ui and words. main.js lists the screens.
// The kit, in api/js at the root of the repository, does the networking, lists the moves and draws the board:
//
//	const live = await client.game(id, { signal });
//	board.game = live;
//	follow(live, draw, signal);
//
// Leaving a screen aborts its signal, which drops its requests. What is done in a game takes no signal, and outlives the page.
// Elements are built by ui/dom.js, where a string is always text; the Content-Security-Policy makes innerHTML throw.
//
// The client must be served at the root of the API's host.
//
// # Addresses
//
// An address names its screen after the #, so a private game's join code reaches no server's log. Other sites may link to these:
//
//	/#/game/ID                      a game, to join, play or watch
//	/#/room                         the form for a room code
//	/#/replay/ID?ply=40             a replay at that move
//	/#/analysis?moves=c5-e7_o11-m9  the analysis board; player=ID explores one player's games
//	/#/games?winner=ID              the archive, with its filters
//	/#/puzzles, /#/puzzles/next     the daily puzzle, and one at the player's level
//	/#/players/ID?opponent=ID       a head-to-head
//	/#/friends                      friends and requests
//	/#/import                       the form that imports a record
//	/#/admin                        the operator's screen
//
// # Where to look
//
//	api/client.js                    connecting, with a guest made only at the first action
//	game/screen.js                   a live game, with its board, status and buttons
//	game/pictures.js, game/board.css translating and theming the board
//	game/call.js, search/bar.js      calling a player to a game that has started
//	chat/panel.js, friends/screen.js a game's chat, and friends who come and go
//	push/subscription.js             subscribing to pushes, which service-worker.js shows
//	analysis/screen.js               a board that no game is behind
//	analysis/lookup.js               asking about a position without showing a stale answer
//	review/job.js, review/scores.js  following a review, and graphing it for any number of sides
//	tournaments/follow.js            keeping standings live without reading finished rounds again
//	words/problems.js                wording an error from its code, never from its detail
//
// To add a language, translate a copy of words/zh.js and list it in words/language.js. The type check finds a missing entry.
//
// # Testing
//
//	.ci/run webtypes   # checks the JSDoc against openapi.yaml, and the code against Safari 17
//	.ci/run browser    # plays in headless Chromium and Firefox, which it installs if need be
//	go test -tags browser ./internal/web -run Lesson -browser firefox
//
// The browser tests drive both by WebDriver BiDi. An exception or a warning in the console fails them, and so does a
// breach of the policy. With -artifacts, a test that waits in vain leaves a screenshot.
package web
