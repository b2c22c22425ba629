package record_test

import (
	"math/rand/v2"
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/game"
)

func TestRandomGamesOfEveryLayoutRoundTrip(t *testing.T) {
	t.Parallel()
	r := rand.New(rand.NewPCG(1, 2))
	endings := map[engine.Ending]bool{}
	for _, layout := range engine.Layouts() {
		for range 20 {
			g := randomGame(t, r, layout)
			imported := mustRead(t, write(g))
			requireSameGame(t, g, imported)
			assert.Equal(t, g.Status == game.Finished, imported.Status == game.Finished)
			endings[g.State.Ending] = true
		}
	}
	for _, ending := range []engine.Ending{"", engine.Resigned, engine.Timeout, engine.Stalled, engine.TurnLimit, game.Agreed} {
		assert.True(t, endings[ending], "no game ended as %q", ending)
	}
}

func TestTheDocumentedRecordsAreRead(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile("../../docs/records.md")
	require.NoError(t, err)
	blocks := regexp.MustCompile("(?s)```text\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	require.NotEmpty(t, blocks)
	for _, block := range blocks {
		assert.GreaterOrEqual(t, mustRead(t, block[1]).State.Ply, 2)
	}
}

func TestVersionOneIsWrittenExactlySo(t *testing.T) {
	t.Parallel()
	rules := engine.DefaultRules(engine.Three)
	rules.ExtendedJumps = true
	p := passAndPlay(rules)
	p.Seats[1].Label, p.Seats[2].Label = `Bo "B" \o/`, "Cy"
	g := create(t, p)
	for i, m := range []engine.Move{{From: 6, To: 14}, {From: 74, To: 73}, {From: 65, To: 66}, {From: 3, To: 16}, {From: 95, To: 94}} {
		if i == 4 {
			require.NoError(t, g.Resign(creator, 2, t0))
		}
		require.NoError(t, g.Play(creator, game.Attempt{Ply: game.AnyPly, Ends: m}, t0))
	}
	require.NoError(t, g.Resign(creator, 0, t0))

	assert.Equal(t, `[Format "Sternhalma 1"]
[Game "01000000-0000-0000-0000-000000000000"]
[Date "2026-03-14"]
[Seat0 "Ada"]
[Colors0 "red"]
[Seat1 "Bo \"B\" \\o/"]
[Colors1 "green"]
[Seat2 "Cy"]
[Colors2 "purple"]
[Layout "three"]
[ExtendedJumps "true"]
[FirstSeat "0"]
[Result "resigned, ranks 2 1 3"]

1. d5-e5 j14-j13 j5-j6
2. c5-e7
seat 2 resigns
2... l14-l13
seat 0 resigns
`, write(g))
}

func TestVersionOneKeepsItsDefaults(t *testing.T) {
	t.Parallel()
	assert.Equal(t, engine.Rules{Layout: engine.Two, Board: engine.Star, TargetLock: true, TurnLimit: 200}, mustRead(t, "d5-e5").Rules)
	assert.Equal(t, 600, mustRead(t, `[Layout "two_triple"]`).Rules.TurnLimit)
}

func TestNamesStayText(t *testing.T) {
	t.Parallel()
	for _, name := range []string{
		`"`, `\`, `a\"`, `\\n`, `"] [Layout "six`, `{ not closed`, `# ; // (`, `“Zoë” – ’x’]`, `\“`, "d5-e5", "Ａ\u00a0b", "李雷", "\uFFFD", "seat 1", "Blue", "---", "👩\u200d🚀",
	} {
		p := passAndPlay(engine.DefaultRules(engine.Two))
		p.Seats[0].Label = name
		g := create(t, p)
		imported := mustRead(t, write(g))
		requireSameGame(t, g, imported)
		assert.Equal(t, name, imported.Seats[0].Label)
	}
}

func TestAWaitingGameNamesOnlyThoseWhoSit(t *testing.T) {
	t.Parallel()
	p := passAndPlay(engine.DefaultRules(engine.Six))
	p.CoinToss = true
	p.Seats[1], p.Seats[2] = game.Seat{}, game.Seat{BotLevel: 3}
	p.Seats[3].Invited, p.Seats[4].Player.Deleted = true, true

	imported := mustRead(t, write(create(t, p)))
	assert.Equal(t, game.Aborted, imported.Status)
	for i, label := range []string{"Ada", "", "Bot, level 3", "", "", "Ada"} {
		assert.Equal(t, label, imported.Seats[i].Label)
	}
}
