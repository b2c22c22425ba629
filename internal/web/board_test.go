//go:build browser

package web_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAPlayerCanMoveWhileOtherMarblesAreStillHopping(t *testing.T) {
	srv := start(t)
	ada, bo, cy := srv.Player("Ada"), srv.Player("Bo"), srv.Player("Cy")
	id := ada.StartGame(`{"players": 3, "first_seat": 1}`, bo, cy).ID
	b := openAs(t, desktop, ada, srv.URL()+"/#/game/"+id)
	b.seePly(0)
	// From here on, a marble that starts to hop never lands.
	b.run(`(animate => Element.prototype.animate = function (...args) {
		const [animation, setTimer] = [animate.apply(this, args), setTimeout];
		animation.pause();
		window.setTimeout = () => { window.setTimeout = setTimer; };
		return animation;
	})(Element.prototype.animate)`)
	const hopping = animations + `.some(animation => animation.playState === "paused")`
	bo.PlayAny(id)
	await[bool](b, hopping) // a page that first hears of both moves at once only jumps to the present
	position := cy.PlayAny(id).Game.Position

	b.see("h1", "Your turn")
	await[bool](b, hopping)
	b.press(".movable[data-hole=c5]", "")
	b.seePosition(starHoles(srv), position)
	b.press(".destination[data-hole=e5]", "")
	b.see("h1", "Bo to move")
}

func TestATapMeansTheNearestHoleAndARefusalIsExplained(t *testing.T) {
	srv := start(t)
	b := openBrowser(t, phone, srv.URL())
	b.press("button", "Play a bot")
	b.see(".movable", "")
	b.drag(b.holeAt("a5"))
	b.see(".status", "blocked")
	b.drag(b.holeAt("q13"))
	b.see(".status", "not yours")

	// The marble on d6 can step to e6 and e7, but not to e8, which is next in that row.
	b.press(".movable[data-hole=d6]", "")
	e6, e7 := b.holeAt("e6"), b.holeAt("e7")
	towardsE7 := math.Copysign(9, e6.X-e7.X)
	b.drag(point{2*e7.X - e6.X + towardsE7, e7.Y})
	b.see(".status", "cannot get there")
	assert.Zero(t, srv.Anonymous().Game(b.gameID()).Ply)

	b.drag(point{e7.X - towardsE7, e7.Y})
	b.see(".stage [data-at=e7]", "")
}

func TestAHintStaysUntilTheMoveIsMade(t *testing.T) {
	srv := start(t)
	b := openBrowser(t, phone, srv.URL())
	b.press("button", "Play a bot")
	b.press("button", "Hint")
	hint := await[[]string](b, `$(".status p").textContent.match(/^Hint: (\w+) to (\w+)/)`)
	path := await[string](b, `$(".preview path")?.getAttribute("d")`)

	b.drag(b.holeAt("a5"))
	b.see(".status", "blocked")
	b.press(".movable[data-hole="+hint[1]+"]", "")
	b.see(".status", hint[0])
	assert.Equal(t, path, await[string](b, `$(".preview path")?.getAttribute("d")`))
	b.press(".destination[data-hole="+hint[2]+"]", "")
	b.seePly(2)
	b.seeNo(".preview", "")
}

func TestAMarbleIsDraggedByMouseOrFingerAndReturnsFromAnIllegalHole(t *testing.T) {
	srv := startAlone(t)
	for _, on := range []device{desktop, phone} {
		ada := srv.Player("Ada")
		id := ada.StartGame(`{"first_seat": 0}`, srv.Player("Bo")).ID
		b := openAs(t, on, ada, srv.URL()+"/#/game/"+id)
		b.see(".movable", "")
		c5, d5 := b.holeAt("c5"), b.holeAt("d5")
		along := func(holes float64) point { return point{c5.X + holes*(d5.X-c5.X), c5.Y + holes*(d5.Y-c5.Y)} }

		b.drag(c5, along(1), along(3))
		b.see(".status", "cannot get there")
		assert.InDelta(t, c5.Y, b.holeAt("c5").Y, 5)
		b.drag(c5, along(1), along(2))
		b.seePly(1)
		assert.Equal(t, []string{"c5", "e5"}, ada.Game(id).LastMove.Path)
	}
}

func TestHoleNamesFollowTheMarblesAndAreRemembered(t *testing.T) {
	srv := start(t)
	b := openBrowser(t, phone, srv.URL())
	b.press("button", "Play a bot")
	b.see(".movable", "")
	const shown = `getComputedStyle($("[data-at=" + %s + "] .hole-name")).display !== "none"`
	await[bool](b, `!(`+shown+`)`, "c5")
	b.press("button", "Hole names")
	b.move("c5", "e5")
	b.see("[data-at=e5] .hole-name", "e5")

	b.press("a", "Moves")
	b.see(".replay [aria-pressed=true]", "Hole names")
	await[bool](b, shown+` && new Set($$(".hole-name").map(e => e.textContent)).size === 121`, "e5")
}
