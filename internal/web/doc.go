// Package web holds the web client: static files that use the public API, as any other client would.
//
// The files in static are embedded and served as they are: ES modules with JSDoc types, and no framework or build step.
// Each feature has a directory with its screens and styles, and all share api, board, ui and words. main.js lists the
// screens. A call names its operation as the spec does, and that one string types the arguments and the reply:
//
//	const game = await call("GET /v1/games/{id}", { path: { id }, signal });
//
// Leaving a screen aborts its signal, which drops its requests. A move, a search and a confirmed action take no signal.
// Elements are built by ui/dom.js, where a string is always text; the Content-Security-Policy makes innerHTML throw.
//
// # Where to look
//
//	api/http.js, api/connection.js   retrying, noticing an outage, and keeping the server's time
//	api/session.js                   guests, signing in, switching, a revoked token and a ban
//	api/follow.js                    following a game or the inbox without gaps
//	game/state.js, api/outbox.js     showing a move before the server has it, and never losing it
//	game/view.js, game/playback.js   animating without holding the player up
//	game/call.js                     calling a player to a game that has started, with one poll for all tabs
//	search/search.js                 holding a seat in matchmaking, across tabs and reloads
//	board/surface.js, board/board.js drawing and turning the board from /v1/board alone
//	board/picker.js                  offering legal moves to fingers and keys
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
