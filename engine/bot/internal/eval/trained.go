package eval

import (
	"embed"
	"fmt"
	"math"
	"strconv"
	"strings"
	"sync"

	"github.com/sternhalma/sternhalma/engine"
)

// Trainable lists the layouts that have a trained table.
//
// In that of two sets, a move's gain includes what it takes from the rival. So the gains of a game add
// up to the lead, and [Marbles.Left] means nothing.
var Trainable = []engine.Layout{engine.Two, engine.Three, engine.Four, engine.FiveUneven, engine.Six}

// Trained returns the table that was trained with the same sets on the board as a position has, or nil.
// Any other would misjudge it badly, since each has learnt to count on its strangers.
func Trained(p engine.Position) *Table { return trained.find(p) }

// Tempered returns the mean of the [Trained] table and the [Ordinary] one, or nil. Training minds only a set's own
// way home. With more than two sets, playouts win more often by this mean than by either table.
func Tempered(p engine.Position) *Table { return tempered.find(p) }

// tables holds a table for each trainable layout, by its sets. Each is made when it is first needed.
type tables map[[Sets]bool]func() *Table

func newTables(weights func(engine.Layout) []int16) tables {
	all := tables{}
	for _, layout := range Trainable {
		all[setsIn(layout.Start())] = sync.OnceValue(func() *Table { return NewTable(weights(layout)) })
	}
	return all
}

func (all tables) find(p engine.Position) *Table {
	if table, ok := all[setsIn(p)]; ok {
		return table()
	}
	return nil
}

func setsIn(p engine.Position) (present [Sets]bool) {
	for h := range engine.Hole(StarHoles) {
		if set, ok := p.At(h); ok {
			present[set] = true
		}
	}
	return present
}

var trained, tempered = newTables(read), newTables(temper)

func temper(layout engine.Layout) []int16 {
	weights, ordinary := read(layout), BasicWeights()
	if layout.Seats() >= Crowd {
		ordinary = waryWeights()
	}
	for i, w := range ordinary {
		weights[i] += w
	}
	for i, sum := range weights {
		weights[i] = int16(math.RoundToEven(float64(sum) / 2))
	}
	return weights
}

//go:embed tables/*.txt
var files embed.FS

func read(layout engine.Layout) []int16 {
	text, err := files.ReadFile("tables/" + string(layout) + ".txt")
	if err != nil {
		panic(err)
	}
	weights, err := ParseWeights(string(text))
	if err != nil {
		panic(err)
	}
	return weights
}

// FormatWeights writes weights as decimal numbers, 40 to a line.
func FormatWeights(weights []int16) string {
	var text []byte
	for i, w := range weights {
		text = append(strconv.AppendInt(text, int64(w), 10), ' ')
		if i%40 == 39 || i == len(weights)-1 {
			text[len(text)-1] = '\n'
		}
	}
	return string(text)
}

// ParseWeights reads what [FormatWeights] writes.
func ParseWeights(text string) ([]int16, error) {
	weights := make([]int16, 0, Pairs.Count)
	for number := range strings.FieldsSeq(text) {
		w, err := strconv.ParseInt(number, 10, 16)
		if err != nil {
			return nil, fmt.Errorf("reading a table: %w", err)
		}
		weights = append(weights, int16(w))
	}
	if n := len(weights); n != Pairs.Count && n != Pairs.FirstStranger {
		return nil, fmt.Errorf("a table has %d or %d weights, not %d", Pairs.FirstStranger, Pairs.Count, n)
	}
	return weights, nil
}
