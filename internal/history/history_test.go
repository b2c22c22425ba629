package history

import (
	"encoding/hex"
	"slices"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/testkit/fuzztest"
)

var noon = time.Date(2026, time.March, 14, 12, 0, 0, 0, time.UTC)

// sample returns a history with moves, a checkpoint, a takeback and a resignation, and then the events of clocks.
func sample(tb testing.TB, plies int) []game.Event {
	tb.Helper()
	ada, now := game.Player{ID: uuid.New()}, noon
	settings := game.Settings{Rules: engine.DefaultRules(engine.Two), Start: engine.Two.Start(), Takebacks: true}
	g, err := game.New(uuid.New(), ada.ID, game.Plan{Settings: settings, Seats: []game.Seat{{Player: &ada}, {Player: &ada}}}, 0, now)
	require.NoError(tb, err)
	for ply := range plies {
		paths := g.LegalPaths()
		now = now.Add(time.Duration(ply*ply-50) * time.Millisecond)
		require.NoError(tb, g.Play(ada.ID, game.Attempt{Ply: game.AnyPly, Path: paths[ply*7%len(paths)]}, now))
	}
	require.NoError(tb, g.MakeOffer(game.Proposal{Kind: game.TakebackOffer, Seat: 0, Seen: g.Version}, g.Unsaved, now))
	require.NoError(tb, g.Resign(ada.ID, 1, now))
	return append(g.Unsaved,
		game.Event{Version: g.Version + 1, Type: game.SeatAway, At: now, Until: noon.AddDate(0, 0, 9)},
		game.Event{Version: g.Version + 2, Type: game.SeatBack, At: now},
		game.Event{Version: g.Version + 3, Type: game.TimeGiven, At: now, PlayerID: ada.ID, Gift: time.Minute})
}

func encode(tb testing.TB, events []game.Event) []Chunk {
	tb.Helper()
	chunks, err := Encode(Place{}, events)
	require.NoError(tb, err)
	return chunks
}

func read(chunks ...Chunk) (r Reader) {
	for _, c := range chunks {
		r.Add(c.Place, c.Data)
	}
	return r
}

func TestAHistoryReadsBackEqualFromAnyChunk(t *testing.T) {
	events := sample(t, 290)
	chunks := encode(t, events)
	require.Len(t, chunks, 2)
	for i, c := range chunks {
		r := read(chunks[i:]...)
		require.NoError(t, r.Err)
		assert.Equal(t, events[c.Version:], r.Events)
	}
}

// The bytes are those that the package's comment shows. They are stored, so they must never change.
func TestAMoveIsStoredInTheDocumentedBytes(t *testing.T) {
	move := &game.Move{Ply: 2, Seat: 1, Corner: 3, Path: engine.Path{107, 99}, PlayedAt: noon}
	data := EncodeMove(4, move)
	assert.Equal(t, "01"+"80d8bdc39d67"+"8b"+"02"+"6b63"+"9c6dea74", hex.EncodeToString(data))
	decoded, err := DecodeMove(Place{4, 2}, data)
	require.NoError(t, err)
	assert.Equal(t, move, decoded)
}

func TestAnyFlippedBitOrWrongPlaceIsFound(t *testing.T) {
	sound := encode(t, sample(t, 6))[0]
	for bit := range 8 * len(sound.Data) {
		flipped := slices.Clone(sound.Data)
		flipped[bit/8] ^= 1 << (bit % 8)
		require.Error(t, read(Chunk{sound.Place, flipped}).Err, "bit %d", bit)
	}
	assert.Error(t, read(Chunk{Place{1, 0}, sound.Data}).Err)
	assert.Error(t, read(Chunk{Place{0, 1}, sound.Data}).Err)
	assert.ErrorContains(t, read(sound, sound).Err, "missing or doubled")
}

func TestEventsThatSkipOrRepeatAreNotEncoded(t *testing.T) {
	for name, spoil := range map[string]func([]game.Event) []game.Event{
		"a version skipped":  func(es []game.Event) []game.Event { return slices.Delete(es, 1, 2) },
		"a version repeated": func(es []game.Event) []game.Event { return slices.Insert(es, 3, es[3]) },
		"a ply repeated":     func(es []game.Event) []game.Event { es[3].Move.Ply--; return es },
	} {
		_, err := Encode(Place{}, spoil(sample(t, 6)))
		assert.ErrorContains(t, err, "does not follow", name)
	}
}

// FuzzDecode gives any bytes a valid checksum, and requires that what they decode to can be encoded and read again.
func FuzzDecode(f *testing.F) {
	data := encode(f, sample(f, 6))[0].Data
	fuzztest.Seed(f, string(data[:len(data)-checksumSize]), "\x01\x00\x8b\x02\x6b\x63")
	f.Fuzz(func(t *testing.T, body string) {
		first := read(Chunk{Data: append([]byte(body), checksum(Place{}, []byte(body))...)})
		if first.Err != nil {
			require.Empty(t, first.Events)
			return
		}
		second := read(encode(t, first.Events)...)
		require.NoError(t, second.Err)
		require.Equal(t, game.Moves(first.Events), game.Moves(second.Events))
		require.Len(t, second.Events, len(first.Events))
	})
}
