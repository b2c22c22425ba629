package engine_test

import (
	"maps"
	"slices"

	"github.com/sternhalma/sternhalma/engine"
)

// axial is a hole's place as Hole.Axial gives it.
type axial struct{ q, r int }

func axialOf(h engine.Hole) axial {
	q, r := h.Axial()
	return axial{q, r}
}

var (
	compass = []axial{{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}
	holeAt  = func() map[axial]engine.Hole {
		holes := map[axial]engine.Hole{}
		for _, h := range engine.Star.Holes() {
			holes[axialOf(h)] = h
		}
		return holes
	}()
)

// naiveMarble finds a marble's moves by reading the rules literally and trying every chain.
// It shares only the names and coordinates of holes with the engine.
type naiveMarble struct {
	rules  engine.Rules
	board  string
	origin engine.Hole
	paths  []engine.Path
}

// naivePaths returns every legal path of a seat, canonical or not.
func naivePaths(r engine.Rules, p engine.Position, seat engine.Seat) []engine.Path {
	m := naiveMarble{rules: r, board: p.String()}
	for _, h := range r.Board.Holes() {
		if !slices.Contains(r.Layout.Sets(seat), engine.Corner(m.board[h]-'0')) {
			continue
		}
		m.origin = h
		for _, d := range compass {
			if to := m.along(h, d, 1); m.empty(to) && m.mayGo(h, to) {
				m.paths = append(m.paths, engine.Path{h, to})
			}
		}
		m.extend(engine.Path{h}, nil)
	}
	return m.paths
}

func (m *naiveMarble) extend(chain engine.Path, jumped []engine.Hole) {
	from := chain[len(chain)-1]
	for _, d := range compass {
		span := 1
		for m.rules.ExtendedJumps && m.empty(m.along(from, d, span)) {
			span++
		}
		over, to := m.along(from, d, span), m.along(from, d, 2*span)
		legal := over != engine.NoHole && !m.empty(over) && !slices.Contains(jumped, over)
		for i := span + 1; legal && i <= 2*span; i++ {
			legal = m.empty(m.along(from, d, i))
		}
		if legal && !slices.Contains(chain, to) && m.mayGo(from, to) {
			longer := append(slices.Clone(chain), to)
			m.paths = append(m.paths, longer)
			m.extend(longer, append(slices.Clone(jumped), over))
		}
	}
}

func (m *naiveMarble) along(from engine.Hole, d axial, n int) engine.Hole {
	a := axialOf(from)
	if h, ok := holeAt[axial{a.q + n*d.q, a.r + n*d.r}]; ok && m.rules.Board.Contains(h) {
		return h
	}
	return engine.NoHole
}

func (m *naiveMarble) empty(h engine.Hole) bool {
	return h != engine.NoHole && (m.board[h] == '.' || h == m.origin)
}

func (m *naiveMarble) mayGo(from, to engine.Hole) bool {
	tip := engine.Corner(m.board[m.origin] - '0').Opposite().Tip()
	return !m.rules.TargetLock || from.Distance(tip) > 3 || to.Distance(tip) <= 3
}

// canonical keeps the best path of each move, in the order of Rules.LegalPaths.
func canonical(paths []engine.Path) []engine.Path {
	best := map[engine.Move]engine.Path{}
	for _, p := range paths {
		old, ok := best[p.Move()]
		if !ok || len(p) < len(old) || len(p) == len(old) && slices.Compare(p, old) < 0 {
			best[p.Move()] = p
		}
	}
	return slices.SortedFunc(maps.Values(best), func(a, b engine.Path) int { return compareMoves(a.Move(), b.Move()) })
}

func compareMoves(a, b engine.Move) int {
	return slices.Compare(engine.Path{a.From, a.To}, engine.Path{b.From, b.To})
}
