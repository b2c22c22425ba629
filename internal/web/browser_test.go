//go:build browser

package web_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/apitest"
)

type device struct {
	width, height int64
	touch         bool
	motion        string // the value of prefers-reduced-motion
}

var (
	desktop = device{1100, 700, false, "no-preference"}
	phone   = device{360, 740, true, "reduce"}
)

// browser is one person's Chromium, with storage of its own.
type browser struct {
	t      *testing.T
	ctx    context.Context
	device device
}

// openBrowser fails the test for any warning or error in the console, which is where Chromium reports a breach of the
// Content-Security-Policy too. Only failed requests whose message holds one of the expected texts are let pass.
func openBrowser(t *testing.T, on device, url string, expected ...string) *browser {
	t.Helper()
	program, err := exec.LookPath("chromium")
	require.NoError(t, err, "the browser tests need chromium on the PATH")
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.DisableGPU,
		chromedp.WSURLReadTimeout(apitest.Patience), chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("no-proxy-server", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium does not start as root without it
	}
	ctx, stopProgram := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stopProgram)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	require.NoError(t, chromedp.Do(ctx), "start Chromium")

	listening, stopListening := context.WithCancel(ctx)
	messages, done := chromedp.Console(listening), make(chan struct{})
	go func() {
		defer close(done)
		for message, err := range messages {
			if err != nil {
				return
			}
			foreseen := message.Source == "network" &&
				slices.ContainsFunc(expected, func(text string) bool { return strings.Contains(message.Text, text) })
			if !foreseen && message.Type != "debug" && message.Type != "info" {
				t.Errorf("console: %s (%s)", message, message.URL)
			}
		}
	}()
	t.Cleanup(func() {
		stopListening()
		<-done
	})

	b := &browser{t, ctx, on}
	_, err = chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: on.motion}},
	})
	require.NoError(t, err)
	var screen []chromedp.EmulateViewportOption
	if on.touch {
		screen = append(screen, chromedp.EmulateMobile, chromedp.EmulateTouch)
	}
	b.do(chromedp.EmulateViewport(on.width, on.height, screen...), chromedp.Navigate(url))
	return b
}

func (b *browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, apitest.Patience)
	defer cancel()
	require.NoError(b.t, chromedp.Do(ctx, steps...))
}

// await returns the first truthy value of a JavaScript expression, in which $ and $$ find one element and all,
// and each %s is an argument as JSON.
func await[T any](b *browser, expression string, args ...any) T {
	b.t.Helper()
	literals := make([]any, len(args))
	for i, arg := range args {
		literal, err := json.Marshal(arg)
		require.NoError(b.t, err)
		literals[i] = literal
	}
	expression = fmt.Sprintf(expression, literals...)
	script := `(($, $$) => [(` + expression + `)].filter(Boolean))(s => document.querySelector(s), s => [...document.querySelectorAll(s)])`

	ctx, cancel := context.WithTimeout(b.ctx, apitest.Patience)
	defer cancel()
	for tick := time.Tick(20 * time.Millisecond); ; {
		values, err := chromedp.Run(ctx, chromedp.Evaluate[[]T](script))
		if len(values) > 0 {
			return values[0]
		}
		select {
		case <-tick:
		case <-ctx.Done():
			last, stop := context.WithTimeout(b.ctx, apitest.Patience)
			page, _ := chromedp.Run(last, chromedp.Evaluate[string]("location.hash + '\\n' + document.body.innerText"))
			stop()
			b.t.Fatalf("waited in vain for %s (%v) at %s", expression, err, page)
		}
	}
}

// see waits until a visible element holds a text.
func (b *browser) see(selector, text string) {
	b.t.Helper()
	await[bool](b, `$$(%s).some(e => e.checkVisibility() && e.textContent.replace(/[\u2068\u2069]/g, "").includes(%s))`, selector, text)
}

// press taps or clicks an element that holds a text, once it stands still and nothing covers it.
func (b *browser) press(selector, text string) {
	b.t.Helper()
	at := await[[2]float64](b, `(() => {
		const element = $$(%s).find(e => e.checkVisibility() && !e.disabled && e.textContent.includes(%s));
		if (!element || document.getAnimations().length > 0) return;
		element.scrollIntoView({block: "nearest"});
		const box = element.getBoundingClientRect(), at = [box.x + box.width / 2, box.y + box.height / 2];
		return element.contains(document.elementFromPoint(...at)) && at;
	})()`, selector, text)
	if b.device.touch {
		b.do(chromedp.TapXY(at[0], at[1]))
	} else {
		b.do(chromedp.MouseClickXY(at[0], at[1]))
	}
}

// choose picks an option of a select, whose menu is the system's and not part of the page.
func (b *browser) choose(name, value string) {
	b.t.Helper()
	await[bool](b, `$$("select").some(e => e.name === %s && (e.value = %s, e.dispatchEvent(new Event("change", {bubbles: true}))))`, name, value)
}

func (b *browser) keys(keys string) {
	b.t.Helper()
	b.do(chromedp.KeyEvent(keys))
}

func (b *browser) move(from, to string) {
	b.t.Helper()
	b.press(".movable[data-hole="+from+"]", "")
	b.press(".destination[data-hole="+to+"]", "")
}

// gameID waits for a game's screen.
func (b *browser) gameID() string {
	b.t.Helper()
	return await[string](b, `$("main:not([inert]) .live") && location.hash.split("#/game/")[1]`)
}

// player returns the guest that the browser made.
func (b *browser) player(srv *apitest.Server) *apitest.Player {
	b.t.Helper()
	var session client.Session
	require.NoError(b.t, json.Unmarshal([]byte(await[string](b, `localStorage["sternhalma.session"]`)), &session))
	return srv.As(session)
}

// seePosition waits until the board shows each marble of a position, with its corner's symbol, and no others.
func (b *browser) seePosition(holes []client.Hole, position string) {
	b.t.Helper()
	var marbles []string
	for _, hole := range holes {
		if digit := position[hole.Index]; digit != '.' {
			marbles = append(marbles, hole.Name+"#symbol-"+[...]string{"n", "ne", "se", "s", "sw", "nw"}[digit-'0'])
		}
	}
	slices.Sort(marbles)
	await[bool](b, `$$(".stage .marble").map(e => e.dataset.at + e.querySelector("use").getAttribute("href")).sort().join() === %s`,
		strings.Join(marbles, ","))
}

// seeNearest waits until a hole's marble is the lowest on the screen.
func (b *browser) seeNearest(hole string) {
	b.t.Helper()
	await[bool](b, `$$(".stage .marble").sort((a, b) => b.getBoundingClientRect().y - a.getBoundingClientRect().y)[0]?.dataset.at === %s`, hole)
}

// fits requires that the page does not scroll sideways.
func (b *browser) fits() {
	b.t.Helper()
	require.LessOrEqual(b.t, await[int64](b, `document.documentElement.scrollWidth`), b.device.width)
}

// seePly waits until a game that has started is drawn after a number of moves.
func (b *browser) seePly(ply int) {
	b.t.Helper()
	await[bool](b, `$(".live:not([data-status=waiting])")?.dataset.ply === String(%s)`, ply)
}

func starHoles(srv *apitest.Server) []client.Hole {
	return apitest.JSON[client.Board](srv.Anonymous().Get("/v1/board"), http.StatusOK).Holes
}
