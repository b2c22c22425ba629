package record_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/record"
)

const (
	opening = "1. d5-e5 n10-m10\n2. b5-d5-f5 p12-n10-l10\n"
	ended   = opening + "seat 1 resigns\n"
)

// typings are all the game of ended.
var typings = map[string]string{
	"upper case":       strings.ToUpper(`[Layout "two"][Result "resigned"]` + ended),
	"CRLF":             strings.ReplaceAll(ended, "\n", "\r\n") + "\x1a",
	"CR":               strings.ReplaceAll(ended, "\n", "\r"),
	"spaces":           "\n\n  1 .\td5 - e5   n10\u00a0-\u00a0m10 \n\n\n2.b5-\u200bd5-f5\u3000p12-n10-l10\nseat  1  resigns",
	"commas":           "d5-e5,n10-m10, b5-d5-f5; p12-n10-l10 | Seat 1 resigned.",
	"dashes":           "d5–e5 n10—m10 b5‑d5−f5 p12--n10--l10 seat 1 resigns",
	"other joints":     "d5->e5 n10 → m10 b5xd5xf5! p12n10l10?! seat1 resigns",
	"full width":       "１．ｄ５－ｅ５，n10-m10 b5-f5 p12-l10 seat 1 resigns",
	"ends only":        "D5-E5 N10-M10 B5-F5 P12-L10 seat 1 resigns",
	"indexes":          "6-14 111-103 1-6-26 118-111-91 seat 1 resigns",
	"numbered indexes": "1 6-14 111-103\n2 1-26 118-91\nseat 1 resigns 1-0",
	"numbered plies":   "1) d5-e5 2) n10-m10 3) b5-f5 4) p12-l10 5) seat 1 resigns",
	"odd plies":        "1: d5-e5 n10-m10 3: b5-f5 p12-l10 seat 1 resigns",
	"continuations":    "1. d5-e5 1... n10-m10 2. b5-f5\n2… p12-l10 3. ... seat 1 resigns",
	"bullets":          "```\n- d5-e5\n- n10-m10\n* b5-f5\n• p12-l10\n- seat 1 resigns\n```",
	"wrapped":          "d5-e5 n10-m10 b5-d5-\nf5 p12-\nn10-l10 seat 1 resigns",
	"title":            "Club night, game 3 (Ada v Bo) - 2026-03-14\n14/03/2026\n=====\n\nMoves:\n" + ended,
	"title and tags":   "友谊赛\n[Event \"x\"] [Round \"2\"] [White \"Ada\"]\n[TimeLimit \"5\"] [Player \"Bo\"] " + ended,
	"loose tags":       "[ format: 1 ]\n[first_seat 0]\n[Target-Lock 'Yes']\n[Colour 0 „Red“] # so\n[Result “1–0”]\n" + ended,
	"comments": "; d6-e6\n{ two\n[Layout \"six\"] } d5-e5 {or d6-e6} n10-m10 (n11-m11) # d7-e7\n" +
		"b5-f5 ; good\np12-l10 // d8-e8\nseat 1 resigns",
	"mail": "On 14 March 2026 at 09:00, Bo wrote:\n> [Layout \"two\"]\n>\n> > 1. d5-e5 n10-m10\n>2. b5-f5 p12-l10\n" +
		"seat 1 resigns\n-- \nAda Byron\n",
	"closing score": ended + "1 – 0\n",
	"spreadsheet":   `"d5-e5","n10-m10"` + "\n" + `"b5-f5","p12-l10","seat 1 resigns"`,
}

func TestAGameIsTheSameHoweverItIsTyped(t *testing.T) {
	t.Parallel()
	want := mustRead(t, ended)
	require.Equal(t, []int{1, 2}, want.Ranks())
	require.Equal(t, "p12-n10-l10", want.LastMove.Path.String())
	for name, text := range typings {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			assert.Equal(t, want, mustRead(t, text))
		})
	}
}

func TestAGameIsTheSameHoweverItIsSaved(t *testing.T) {
	t.Parallel()
	text := "[Seat0 “Zoë €”]\r\n" + strings.ReplaceAll(ended, "-", "–")
	want := mustRead(t, text)
	require.Equal(t, "Zoë €", want.Seats[0].Label)
	for _, e := range []encoding.Encoding{
		unicode.UTF8BOM, charmap.Windows1252,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		unicode.UTF16(unicode.BigEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	} {
		saved, err := e.NewEncoder().String(text)
		require.NoError(t, err)
		assert.Equal(t, want, mustRead(t, saved), e)
	}
}

func TestTheFirstMarbleToMoveNamesTheFirstSeat(t *testing.T) {
	t.Parallel()
	assert.EqualValues(t, 1, mustRead(t, "n10-m10 d5-e5").FirstSeat)
	assert.EqualValues(t, 2, mustRead(t, `[Layout "Three"] seat 1 resigns j5-j6`).FirstSeat)
	assert.Equal(t, "not_your_marble", refusal(t, `[FirstSeat "0"] n10-m10`).Reason)
}

func TestAPathIsKeptAsItWasGiven(t *testing.T) {
	t.Parallel()
	const before = "d5-e5 n10-m10 d7-e7 n11-m11 "
	assert.Equal(t, "b6-d6", mustRead(t, "d6-e6 n10-m10 b6-d6").LastMove.Path.String())
	assert.Equal(t, "b5-d5-f5", mustRead(t, before+"b5-f5").LastMove.Path.String())
	assert.Equal(t, "b5-d7-d5-f5", mustRead(t, before+"b5-d7-d5-f5").LastMove.Path.String())
}

func TestOneNilAmongIndexesIsAMoveOnlyIfItEndsTheGame(t *testing.T) {
	t.Parallel()
	// Seat 1 has all but a5 of its target.
	start := ".333333333....3" + strings.Repeat(".", 45) + "0000000000" + strings.Repeat(".", 51)
	text := fmt.Sprintf(`[StartPosition %q] [TurnLimit "1"] 60-51 1-0`, start)
	g := mustRead(t, text)
	assert.Equal(t, "b5-a5", g.LastMove.Path.String())
	assert.Equal(t, match.Finished, g.Status)
	assert.Contains(t, refusal(t, strings.Replace(text, `"1"`, `"9"`, 1)).Detail, "could be a result or a move")
}

// mistakes are records that must be refused, each with the line to blame and a part of the message.
var mistakes = []struct {
	text string
	line int
	says string
}{
	{"", 1, "no game here"},
	{"Just a title\n", 1, "no game here"},
	{"PK\x03\x04\x00\x00 and so on, at some length", 1, "not plain text"},
	{"d5-e5\nn10 m10", 2, `cannot read "n10 m10"`},
	{"d5-e5\nwell played\nn10-m10", 2, "cannot read"},
	{"d5-e5 n10-102", 1, "cannot read"},
	{"d5-e5 resigns", 1, "seat 1 resigns"},
	{"d5-e5\nn10-", 2, "middle of the move"},
	{"d5-e5 (oops n10-m10", 1, "cannot read"},
	{"d5-e5\n{ oops\nn10-m10", 2, "never ends"},
	{"6-14 111-103 1 6-27", 1, "neither the next move number nor a move"},
	{opening + "4. d6-e6", 3, "4 follows 2"},
	{"1. 2. d5-e5", 1, "no move between"},
	{"d5-e5\n--\nn10-m10", 3, "signature"},
	{opening + opening, 3, "one game at a time"},
	{ended + `[Layout "two"]`, 4, "one game at a time"},
	{ended + "*\nd6-e6", 4, "one game at a time"},
	{"[Layout \"two\"]\n[Layout \"two\"]", 2, "line 1 too"},
	{ended + "d6-e6", 4, "has ended already"},
	{ended + "seat 0 resigns", 4, "has ended already"},
	{"seat 2 resigns", 1, "seats 0 to 1"},
	{"[Layout \"six_teams\"]\nseat 0 resigns\nseat 3 times out", 3, "seat 3 is out already"},
	{ended + "0-1", 4, `lead to "resigned, ranks 1 2"`},
	{opening + "1-0", 3, "stop before the game's end"},
	{"\n[Result \"home\"]\n" + opening, 2, "stop before the game's end"},
	{"[Result \"timeout, ranks 1 2\"]\n" + ended, 1, "lead to"},
	{"[Result \"resigned, ranks 2 1\"]\n" + ended, 1, "lead to"},
	{"[Result \"unfinished\"]\n" + ended, 1, "lead to"},
	{"[Layout \"nine\"]\n[Format \"Sternhalma 2\"]\nnew syntax", 2, "newer"},
	{`[Format "Chess"]`, 1, "unknown"},
	{`[Layout "two`, 1, "not a tag"},
	{`[Seat0 "a "b" c"]`, 1, "not a tag"},
	{`[Layout "nine"]`, 1, "must be one of"},
	{"[Layout \"six\"]\n[Board \"diamond\"]", 2, "diamond needs"},
	{`[PlayOn "maybe"]`, 1, "true or false"},
	{`[TurnLimit "1,000"]`, 1, "whole number"},
	{`[StallLimit "2"]`, 1, "from 3 to 100"},
	{`[FirstSeat "-1"]`, 1, "counted from 0"},
	{`[FirstSeat "2"]`, 1, "seats 0 to 1"},
	{`[StartPosition "..."]`, 1, "121"},
	{"\n[StartPosition \"" + engine.Three.Start().String() + `"]`, 2, "no set"},
	{"[Seat1 \"Ada\"]\n[Seat2 \"Bo\"]", 2, "seats 0 to 1"},
	{"[Seat0 \"a\u202eb\"]", 1, "direction-override"},
	{`[Seat0 "` + strings.Repeat("x", 41) + `"]`, 1, "1 to 40"},
	{"\n[Colors1 \"pink\"]", 2, "colours out of"},
	{"[Colors0 \"red\"]\n[Colors1 \"red\"]", 1, "another seat is red"},
	{`[ExtendJumps "true"]`, 1, "use ExtendedJumps"},
	{`[Jumps "long"]`, 1, "use ExtendedJumps"},
	{`[Layuot "three"]`, 1, "use Layout"},
	{`[Players "3"]`, 1, "use Layout"},
	{`[Position "x"]`, 1, "use StartPosition"},
	{`[MoveLimit "9"]`, 1, "use TurnLimit"},
	{`[Variant "super"]`, 1, "a tag for each option"},
}

func TestAMistakeIsRefusedWithItsLineAndCause(t *testing.T) {
	t.Parallel()
	for _, m := range mistakes {
		f := refusal(t, m.text)
		assert.Equal(t, fault.InvalidRequest, f.Code, m.text)
		assert.Equal(t, m.line, f.Line, m.text)
		assert.Contains(t, f.Detail, fmt.Sprintf("record: line %d: ", m.line), m.text)
		assert.Contains(t, f.Detail, m.says, m.text)
	}
}

func TestAMistypedFirstMoveOrRuleIsNotTakenForATitle(t *testing.T) {
	t.Parallel()
	for _, first := range []string{
		"d5", "d5 e5", "d5_e5", "d5/e5", "d5-e", "5-e5", "dd5-e5", "ddd5-eee5", "ds-es", "z5-z6", "d5 to e5", "Ada: d5-e5", "Ada d5e",
		"6 14", "6-l4", "Ada 6-14", "1. dee five", "д5-е5", "seat 1 resings", `Layout "three"]`, "Extended jumps: yes", "stall limit 3",
	} {
		assert.Equal(t, 1, refusal(t, first+"\nn10-m10\n").Line, first)
	}
}

func TestAnIllegalMoveIsRefusedWithItsLineReasonAndHop(t *testing.T) {
	t.Parallel()
	for move, want := range map[string]fault.Error{
		"d6-i9":    {Reason: "unreachable"},
		"d6-z9":    {Reason: "unknown_hole"},
		"7-121":    {Reason: "unknown_hole"},
		"7-271":    {Reason: "unknown_hole"},
		"i9-i10":   {Reason: "no_marble"},
		"c6-e6-f6": {Reason: "step_in_chain", Hop: 2},
	} {
		f := refusal(t, opening+"\n3. "+move)
		assert.Contains(t, f.Detail, fmt.Sprintf("Line 4: the move %q (ply 5) is illegal: ", move))
		want.Code, want.Line, want.Detail = fault.IllegalMove, 4, f.Detail
		assert.Equal(t, &want, f)
	}
}

// floods fill a record with the text that costs each part of the reader most.
func floods() map[string]string {
	texts := map[string]string{}
	for _, unit := range []string{
		"\n", "title\n", "title ", "[a \"b\"]", "[a “b”] “", "{}", "(", "()", "a;", ";d5", "d5-e5 ", "d5-", "1-\n", "1. ", "•  .\n", "\xff",
		strings.Repeat("1-\n", 280) + "1\n",
	} {
		texts[fmt.Sprintf("%.12q", unit)] = strings.Repeat(unit, record.MaxBytes/len(unit))
	}
	return texts
}

func TestAFloodOfTextGetsAShortRefusal(t *testing.T) {
	t.Parallel()
	for name, text := range floods() {
		f := refusal(t, text)
		assert.Positive(t, f.Line, name)
		assert.Less(t, len(f.Detail), 500, name)
	}
}

func TestTheLargestRecordIsReadAndNoLarger(t *testing.T) {
	t.Parallel()
	text := ended + "#" + strings.Repeat("x", record.MaxBytes-len(ended)-1)
	assert.Equal(t, 4, mustRead(t, text).State.Ply)
	assert.Equal(t, fault.TooLarge, refusal(t, text+"x").Code)
}

func BenchmarkImportOfAFlood(b *testing.B) {
	for name, text := range floods() {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := read(text); err == nil {
					b.Fatal("the flood was accepted")
				}
			}
		})
	}
}

// FuzzImport requires that any bytes give either a refusal with a line, or a sound game that survives a round trip.
func FuzzImport(f *testing.F) {
	for _, text := range typings {
		f.Add(text)
	}
	for _, m := range mistakes {
		f.Add(m.text)
	}
	f.Add("\xff\xfed\x005\x00-\x00e\x005\x00")
	f.Fuzz(func(t *testing.T, text string) {
		g, err := read(text)
		if err != nil {
			refused := refusal(t, text)
			require.Contains(t, []fault.Code{fault.InvalidRequest, fault.IllegalMove}, refused.Code)
			require.Positive(t, refused.Line)
			require.NotContains(t, refused.Detail, "\n")
			return
		}
		require.True(t, g.Over())
		require.NoError(t, g.Verify(g.Unsaved))
		require.Equal(t, g, mustRead(t, write(g)))
	})
}
