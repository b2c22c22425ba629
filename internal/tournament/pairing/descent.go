package pairing

import (
	"cmp"
	"slices"
)

// maxPasses bounds a descent, which as a rule has settled long before.
const maxPasses = 20

// cost is what is wrong with some tables. Each part outweighs any amount of those below it.
type cost struct {
	repeats   int // earlier games between those who share a table; a block counts as very many
	byePoints int // the points of the player who has the bye
	spread    int // the squared distances of players' points from their table's mean
	unfair    int // how far players will be beyond one first move from their fair share
	uneven    int // the squared distances of players' first moves from their fair share
}

func (c cost) plus(d cost) cost {
	return cost{c.repeats + d.repeats, c.byePoints + d.byePoints, c.spread + d.spread, c.unfair + d.unfair, c.uneven + d.uneven}
}

func (c cost) less(d cost) bool {
	return cmp.Or(c.repeats-d.repeats, c.byePoints-d.byePoints, c.spread-d.spread, c.unfair-d.unfair, c.uneven-d.uneven) < 0
}

func (f field) cost(table []int) cost {
	first := table[0]
	if len(table) == 1 {
		return cost{byePoints: f[first].points}
	}

	sum, squares := 0, 0
	for _, p := range table {
		sum += f[p].points
		squares += f[p].points * f[p].points
		if f[p].owed > f[first].owed {
			first = p
		}
	}
	c := cost{repeats: f.repeats(table), spread: squares - sum*sum/len(table)}
	share := firstMove / len(table)
	for _, p := range table {
		owed := f[p].owed + share
		if p == first {
			owed -= firstMove
		}
		c.unfair += max(0, owed-firstMove, -owed-firstMove)
		c.uneven += owed * owed
	}
	return c
}

// descend swaps players between tables while that lowers their cost.
func (f field) descend(tables [][]int) {
	for range maxPasses {
		improved := false
		for i, a := range tables {
			for _, b := range tables[:i] {
				improved = f.improve(a, b) || improved
			}
		}
		if !improved {
			return
		}
	}
}

// improve tries each swap between two tables, and reports whether it kept any.
func (f field) improve(a, b []int) bool {
	improved := false
	best := f.cost(a).plus(f.cost(b))
	if best.repeats == 0 && len(a) == len(b) && (f.above(a, b) || f.above(b, a)) {
		return false // any swap would widen the spread
	}
	for i := range a {
		for j := range b {
			if !f.maySit(a[i], b) || !f.maySit(b[j], a) {
				continue
			}
			a[i], b[j] = b[j], a[i]
			if c := f.cost(a).plus(f.cost(b)); c.less(best) {
				best, improved = c, true
			} else {
				a[i], b[j] = b[j], a[i]
			}
		}
	}
	return improved
}

// above reports whether everyone at table a has more points than everyone at b.
func (f field) above(a, b []int) bool { return f[slices.Max(a)].points > f[slices.Min(b)].points }
