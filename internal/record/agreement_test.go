package record_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/game"
)

func TestOnlyADrawIsWrittenAsVersionTwoAndItMustBeWhole(t *testing.T) {
	t.Parallel()
	for moves, end := range map[string]string{"": "\n\ndraw agreed\n", "d5-e5 n10-m10": "\n\n1. d5-e5 n10-m10\ndraw agreed\n"} {
		text := write(mustRead(t, "[Layout two]\n"+moves+" draw agreed"))
		assert.True(t, strings.HasPrefix(text, `[Format "Sternhalma 2"]`), text)
		assert.True(t, strings.HasSuffix(text, `[Result "agreed, ranks 1 1"]`+end), text)
		assert.Equal(t, text, write(mustRead(t, text)))
		assert.Contains(t, refusal(t, strings.TrimSuffix(text, "draw agreed\n")).Detail, "stop before the game's end")
	}
	assert.Contains(t, write(mustRead(t, `[Format "Sternhalma 2"] d5-e5`)), `[Format "Sternhalma 1"]`)
}

func TestAGameThatWasCalledOffStaysVersionOne(t *testing.T) {
	t.Parallel()
	g := create(t, passAndPlay(engine.DefaultRules(engine.Two)))
	require.NoError(t, g.CallOff(creator, t0))
	assert.Contains(t, write(g), `[Format "Sternhalma 1"]`)
	assert.Contains(t, write(g), "[Result \"unfinished\"]\n[Termination \"called off by seat 0\"]\n")

	for text, want := range map[string][]any{
		write(g): {game.CalledOff, engine.Seat(0)},
		`[Seat1 "Bo"] [Termination "Called off by Bo."] d5-e5`: {game.CalledOff, engine.Seat(1)},
		`[Termination "called off"] d5-e5`:                     {game.CalledOff, engine.NoSeat},
		`[Termination "called off by seat 5"] d5-e5`:           {game.CalledOff, engine.NoSeat},
		`[Termination "called off by seat 1"] d5-e5 n10-m10`:   {"unfinished", engine.NoSeat},
	} {
		imported := mustRead(t, text)
		assert.Equal(t, want, []any{imported.AbortReason, imported.AbortedBy}, text)
	}
}
