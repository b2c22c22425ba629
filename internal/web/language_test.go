//go:build browser

package web_test

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEveryScreenFitsASmallPhoneAndIsWhollyChineseInAChineseBrowser(t *testing.T) {
	srv := start(t)
	ming, hua := signUp(srv, "小明", "xm"), srv.Player("小华")
	finished := finishGame(`{"first_seat": 0}`, ming, hua)
	active := ming.StartGame(`{"first_seat": 0, "clock": {"turn_seconds": 86400}, "rules": {"stall_limit": 5}}`, hua).ID
	waiting := ming.CreateGame(`{"visibility": "private"}`).ID
	cup := openTournament(ming, `"name": "杯赛", "format": "swiss"`, ming, hua)
	b := newBrowser(t, phone)
	b.do("emulation.setLocaleOverride", object{"locale": "zh-CN", "contexts": []string{b.window}})
	b.open(srv.URL() + "/#/sign-in")
	b.write("[name=username]", "xm")
	b.write("[name=password]", "wrong"+keyEnter)
	b.see(".failed", "用户名或密码不正确")
	b.write("[name=password]", password+keyEnter)
	b.see(".badge", "轮到你了")

	english := regexp.MustCompile(`[A-Za-z]{3,}`)
	names := regexp.MustCompile(`Sternhalma|API|English|Esc|Tablet|Headless|Chrome|Firefox|Linux|Mac|Windows|UTF|BIG5|SHIFT.JIS|EUC|WINDOWS|\w{4}-\w{4}`) // the last is a room code
	for _, route := range []string{
		"new", "learn", "puzzles", "learn/" + active, "game/" + active, "game/" + waiting, "game/" + finished, "replay/" + finished, "games?since=x",
		"tournaments", "tournaments/new", "tournaments/" + cup, "tournaments/" + cup + "?edit",
		"analysis", "analysis?layout=six", "analysis?layout=x",
		"players", "players/" + hua.ID, "friends", "account", "reset", "import", "join/" + hua.ID + "?code=1", "game/x", "x", "",
	} {
		b.visit("#/" + route)
		words := await[string](b, `[document.title, $("main").textContent, $("footer").textContent, ...$$("[aria-label]").map(e => e.ariaLabel)].join()`)
		assert.Empty(t, english.FindAllString(names.ReplaceAllString(words, ""), -1), route)
		b.fits()
	}

	b.press("footer button", "English")
	b.see(".badge", "Your turn")
	await[bool](b, `document.documentElement.lang === "en"`)
}
