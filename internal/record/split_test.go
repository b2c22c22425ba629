package record_test

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/record"
)

// gamesIn sums up each game in a file by its first line, first label, plies and status, or gives its refusal.
func gamesIn(file io.Reader) (games []string) {
	for part, err := range record.Split(file, record.Charset{}) {
		var g record.Imported
		if err == nil {
			g, err = part.Import(creator, t0)
		}
		if err != nil {
			games = append(games, err.Error())
		} else {
			games = append(games, fmt.Sprintf("%d %s %d %s", part.Line, g.Seats[0].Label, g.State.Ply, g.Status))
		}
	}
	return games
}

func TestAFileIsSplitWhereEachGameBegins(t *testing.T) {
	t.Parallel()
	const (
		ada  = "[Seat0 \"Ada\"]\n\n1. d5-e5 n10-m10\n"
		bo   = "[Seat0 \"Bo\"]\n\n1. d6-e6\n"
		log  = `{"type": "game_start"}` + "\n" + `{"from": 6, "to": 14}` + "\n"
		list = "{\n  \"moves\": [\n    \"d5-e5\"\n  ]\n}\n"
	)
	for text, want := range map[string]string{
		"":                                "",
		"\n# nothing yet\n":               "",
		ada + bo:                          "1 Ada 2 aborted|4 Bo 1 aborted",
		"\n\n" + ada + "\n\n" + bo + "\n": "3 Ada 2 aborted|8 Bo 1 aborted",
		"\uFEFF" + ada + "\uFEFF" + bo:    "1 Ada 2 aborted|4 Bo 1 aborted",

		ada + "\n[Result \"1-0\"]\n\n" + bo:              "1 Ada 2 finished|7 Bo 1 aborted",
		ada + "\nBlue resigns\n\n" + bo:                  "1 Ada 2 finished|7 Bo 1 aborted",
		ada + "\nRed: Cy\n\n1. d6-e6\n":                  "1 Ada 2 aborted|5 Cy 1 aborted",
		ada + "{better is\n1. d6-e6 n11-m11}\n2. b5-f5":  "1 Ada 3 aborted",
		"[Result \"*\"]\nd5-e5\n[Result \"1-0\"]\nd6-e6": "1  1 aborted|3  1 finished",

		"[Seat0 \"Ada\"]\n\n" + bo:                              "1 Ada 0 aborted|3 Bo 1 aborted",
		"[Format \"1\"]\n[Format \"1\"]\n" + bo:                 "1  0 aborted|2 Bo 1 aborted",
		"[Seat0 \"Ada\"] d5-e5\n[Seat0 \"Bo\"] d6-e6":           "1 Ada 1 aborted|2 Bo 1 aborted",
		"Game 1\nd5-e5\n\nGame 2\nd6-e6 n10-m10":                "1  1 aborted|4  2 aborted",
		"1. d5-e5 n10-m10 2. b5-f5\n1. d6-e6":                   "1  3 aborted|2  1 aborted",
		"1. d5-e5\n\n1... n10-m10\n\n2. b5-f5":                  "1  3 aborted",
		"# openings after d5-e5\n[Date \"2026-01-02\"]\n" + ada: "1 Ada 2 aborted",

		"```json\n" + log + log + "```": "2  1 aborted|4  1 aborted",
		log + log:                       "1  1 aborted|3  1 aborted",
		list + list:                     "1  1 aborted|6  1 aborted",
		"# two\n" + `{"moves": ["d5-e5"]}` + "\n\n" + `{"moves": ["d6-e6"]}` + "\n" + bo: "2  1 aborted|4  1 aborted|5 Bo 1 aborted",
	} {
		assert.Equal(t, want, strings.Join(gamesIn(strings.NewReader(text)), "|"), text)
	}
}

func TestRecordsAndExportsOfRandomGamesComeOutOfOneFileInAnyEncoding(t *testing.T) {
	t.Parallel()
	var (
		r     = rand.New(rand.NewPCG(5, 6))
		text  string
		games []*game.Game
	)
	for _, layout := range engine.Layouts() {
		for range 3 {
			g := randomGame(t, r, layout)
			games, text = append(games, g), text+[]string{write(g), write(g) + "\n", exportLine(t, g)}[r.IntN(3)]
		}
	}
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	require.NoError(t, err)
	for _, file := range []string{text, utf16, strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "\r")} {
		left := games
		for part, err := range record.Split(iotest.OneByteReader(strings.NewReader(file)), record.Charset{}) {
			require.NoError(t, err)
			g, err := part.Import(creator, t0)
			require.NoError(t, err)
			require.Equal(t, paths(left[0]), paths(g.Game))
			require.Equal(t, left[0].State.Ending, g.State.Ending)
			left = left[1:]
		}
		assert.Empty(t, left)
	}
}

func TestABadGameIsRefusedByItsLineInTheFileAndCostsNoOther(t *testing.T) {
	t.Parallel()
	const good = "[Format \"1\"]\nd5-e5\n"
	export := exportLine(t, mustRead(t, ended))
	for bad, want := range map[string]string{
		"[Format \"1\"]\nd5-e5\nd6-e6\n":                        `line 5: the move "d6-e6" (ply 2) is illegal`,
		"[Format \"1\"]\n[Seat0 \"A\"]\n[Seat0 \"B\"]\n":        "line 5: the tag Seat0 is on line 4 too",
		"[Format \"1\"]\nd5-e5 {never closed\n":                 "line 4: the comment that opens here never ends",
		"[Format \"1\"]\n#" + strings.Repeat("x", 5<<20) + "\n": "line 3: a game has at most 4194304 bytes",
		export[:len(export)/2] + "\n":                           "line 3: the JSON that starts here is broken",
		`{"error": {"code": "unavailable"}}` + "\n":             "line 3: this is an error that a server sent",
	} {
		games := gamesIn(strings.NewReader(good + bad + good))
		require.Len(t, games, 3, want)
		assert.Contains(t, games[0], "1 aborted")
		assert.Contains(t, games[1], want)
		assert.Contains(t, games[2], "1 aborted")
	}
}

func TestAGameThatAFailureToReadCutsShortIsNotImported(t *testing.T) {
	t.Parallel()
	file := io.MultiReader(strings.NewReader("[Format \"1\"]\nd5-e5\n[Format \"1\"]\nd5-e5\n"), iotest.ErrReader(errors.New("bad disk")))
	assert.Equal(t, []string{"1  1 aborted", "line 3: the file cannot be read from here on: bad disk"}, gamesIn(file))
}

func TestAGameThatDoesNotDecodeCostsNoOther(t *testing.T) {
	t.Parallel()
	games := gamesIn(strings.NewReader("[Seat0 \"Ada\"]\nd5-e5\n[Seat0 \"Zo\xeb\"]\nd5-e5\n[Seat0 \"Bo\"]\nd5-e5\n"))
	require.Len(t, games, 3)
	assert.Regexp(t, "^line 3: this is not text in UTF-8; give the file's charset", games[1])
	assert.Equal(t, "5 Bo 1 aborted", games[2])
}
