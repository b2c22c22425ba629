package pairing

import "slices"

const nobody = -1

// match pairs the field so that as few pairs as possible are blocked, and then have met before.
// A bye goes to the lowest player who allows that.
func (f field) match() (best [][]int) {
	for _, bye := range f.byeCandidates() {
		if tables := f.rematch(deal(f.ranking(), 2, bye)); best == nil || f.repeats(tables...) < f.repeats(best...) {
			best = tables
		}
		if f.repeats(best...) == 0 || len(f)%2 == 0 {
			break
		}
	}
	return best
}

// rematch keeps the bye, and grows the pairs who have not met into a maximum matching, and that into one of pairs
// who are not blocked. It pairs the rest in order.
func (f field) rematch(dealt [][]int) (tables [][]int) {
	m := matching{field: f, mate: slices.Repeat([]int{nobody}, len(f))}
	for _, table := range dealt {
		if len(table) == 1 {
			tables = append(tables, table)
			continue
		}
		m.players = append(m.players, table...)
		if f.repeats(table) == 0 {
			m.mate[table[0]], m.mate[table[1]] = table[1], table[0]
		}
	}
	if m.grow(1) {
		m.pairDownwards()
	} else {
		m.grow(blocked)
	}

	var rest []int
	for _, p := range m.players {
		if m.mate[p] == nobody {
			rest = append(rest, p)
		} else if p < m.mate[p] {
			tables = append(tables, []int{p, m.mate[p]})
		}
	}
	return slices.AppendSeq(tables, slices.Chunk(rest, 2))
}

// grow makes the matching a maximum one under a new limit, and reports whether it pairs everyone.
func (m *matching) grow(limit int) (perfect bool) {
	m.limit, perfect = limit, true
	for _, p := range m.players {
		if m.mate[p] == nobody {
			m.augment(p)
		}
		perfect = perfect && m.mate[p] != nobody
	}
	return perfect
}

// pairDownwards takes a perfect matching, and from the top gives each player the highest opponent who leaves one for the rest.
// So the leaders meet, whatever the players below them have to do to avoid a repeat.
func (m *matching) pairDownwards() {
	all := m.players
	defer func() { m.players = all }()
	for len(m.players) > 0 {
		p, others := m.players[0], m.players[1:]
		for i, q := range others {
			if m.field[p].met[q] >= m.limit {
				continue
			}
			if m.players = slices.Concat(others[:i], others[i+1:]); m.mate[p] == q || m.force(p, q) {
				break
			}
		}
	}
}

// force matches p with q, if their mates can be matched again among the players.
func (m *matching) force(p, q int) bool {
	a, b := m.mate[p], m.mate[q]
	m.mate[a], m.mate[b] = nobody, nobody
	if m.augment(a); m.mate[a] == nobody {
		m.mate[a], m.mate[b] = p, q
		return false
	}
	m.mate[p], m.mate[q] = q, p
	return true
}

// matching is Edmonds' blossom algorithm, on the graph that joins players who have met fewer times than limit.
type matching struct {
	field   field
	limit   int
	players []int // in the order of the field
	mate    []int

	// The tree of alternating paths from one unmatched root. A blossom is an odd cycle in it, which counts as one vertex.
	from []int // the player before this one on a path, by an unmatched edge
	base []int // the player nearest the root in this one's blossom
}

// augment matches root, if there is an alternating path from it to another unmatched player.
func (m *matching) augment(root int) {
	m.from = slices.Repeat([]int{nobody}, len(m.mate))
	m.base = m.field.ranking()
	outer := make([]bool, len(m.mate)) // at an even distance from the root
	var queue []int
	reach := func(p int) {
		if !outer[p] {
			outer[p] = true
			queue = append(queue, p)
		}
	}

	for reach(root); len(queue) > 0; queue = queue[1:] {
		p := queue[0]
		for _, q := range m.players {
			switch {
			case m.field[p].met[q] >= m.limit || m.base[p] == m.base[q]:
			case outer[q]:
				for _, member := range m.contract(p, q) {
					reach(member)
				}
			case m.from[q] != nobody:
			case m.mate[q] != nobody:
				m.from[q] = p
				reach(m.mate[q])
			default:
				m.from[q] = p
				m.flip(q)
				return
			}
		}
	}
}

// flip exchanges the matched and unmatched edges on the path from q to the root.
func (m *matching) flip(q int) {
	for q != nobody {
		p := m.from[q]
		next := m.mate[p]
		m.mate[p], m.mate[q] = q, p
		q = next
	}
}

// contract makes a blossom of the cycle that the edge from p to q closes, and returns those who joined it.
func (m *matching) contract(p, q int) (members []int) {
	above := m.ancestors(p)
	path := m.ancestors(q)
	base := path[slices.IndexFunc(path, func(b int) bool { return slices.Contains(above, b) })]

	// A path may go round the cycle either way, so each side learns the way back through the other.
	inCycle := make([]bool, len(m.mate))
	for _, side := range [][2]int{{p, q}, {q, p}} {
		for at, across := side[0], side[1]; m.base[at] != base; at = m.from[across] {
			m.from[at] = across
			across = m.mate[at]
			inCycle[m.base[at]], inCycle[m.base[across]] = true, true
		}
	}
	for _, member := range m.players {
		if inCycle[m.base[member]] {
			m.base[member] = base
			members = append(members, member)
		}
	}
	return members
}

// ancestors lists the bases of the blossoms from an outer player's up to the root.
func (m *matching) ancestors(p int) []int {
	bases := []int{m.base[p]}
	for p = m.base[p]; m.mate[p] != nobody; {
		p = m.base[m.from[m.mate[p]]]
		bases = append(bases, p)
	}
	return bases
}
