package rating_test

import (
	"cmp"
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"

	"github.com/sternhalma/sternhalma/internal/rating"
)

// site is a simulated server. It rates each game twice: in a ledger, and by the bare formulas.
type site struct {
	*rand.Rand

	now    time.Time
	skill  map[uuid.UUID]float64
	ledger rating.Ledger
	bare   map[uuid.UUID]rating.Rating
}

func newSite(seed uint64) *site {
	return &site{
		Rand: rand.New(rand.NewPCG(seed, 0)), now: time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC),
		skill: map[uuid.UUID]float64{}, ledger: rating.Ledger{}, bare: map[uuid.UUID]rating.Rating{},
	}
}

// join adds a player whose true skill is spread as the ratings assume.
func (s *site) join() (id uuid.UUID) {
	binary.BigEndian.PutUint64(id[:], uint64(len(s.skill)+1))
	s.skill[id], s.bare[id] = 25+25.0/3*s.NormFloat64(), rating.Initial()
	return id
}

// record rates a full game that the players finished in this order.
func (s *site) record(order ...uuid.UUID) {
	result, bare, ranks := rating.Result{At: s.now, Public: true}, [][]rating.Rating{}, []int{}
	for i, id := range order {
		result.Sides = append(result.Sides, rating.Side{Rank: i + 1, Seats: []rating.Seat{{PlayerID: id, Moves: 40}}})
		bare, ranks = append(bare, []rating.Rating{s.bare[id]}), append(ranks, i+1)
	}
	s.ledger.Record(result)
	for i, side := range rating.Update(bare, ranks) {
		s.bare[order[i]] = side[0]
	}
}

// playHonestly has 200 players meet at random for 60 days, mostly at tables of two. Three newcomers a day replace others.
// It returns those who are established at the end, the strongest first.
func (s *site) playHonestly() []uuid.UUID {
	active := make([]uuid.UUID, 200)
	for i := range active {
		active[i] = s.join()
	}
	for range 60 {
		for range 3 {
			active[s.IntN(len(active))] = s.join()
		}
		for range 150 {
			s.Shuffle(len(active), func(i, j int) { active[i], active[j] = active[j], active[i] })
			table, form := slices.Clone(active[:[]int{2, 2, 2, 3, 4, 6}[s.IntN(6)]]), map[uuid.UUID]float64{}
			for _, id := range table {
				form[id] = s.skill[id] + 25.0/6*s.NormFloat64()
			}
			slices.SortFunc(table, func(a, b uuid.UUID) int { return cmp.Compare(form[b], form[a]) })
			s.record(table...)
		}
		s.now = s.now.AddDate(0, 0, 1)
	}
	active = slices.DeleteFunc(active, func(id uuid.UUID) bool { return !s.ledger[id].Established() })
	slices.SortFunc(active, func(a, b uuid.UUID) int { return cmp.Compare(s.skill[b], s.skill[a]) })
	return active
}

// inOrder returns the share of pairs in which the stronger player has the higher ordinal.
func inOrder(strongestFirst []uuid.UUID, ordinal func(uuid.UUID) float64) float64 {
	var right, pairs float64
	for i, a := range strongestFirst {
		for _, b := range strongestFirst[i+1:] {
			if pairs++; ordinal(a) > ordinal(b) {
				right++
			}
		}
	}
	return right / pairs
}

func TestHonestRatingsAreAsAccurateWithTheCeilingAsWithout(t *testing.T) {
	const firstSeed, sites = 1000, 10
	var all, top [2]float64 // with it, and without
	for seed := range uint64(sites) {
		s := newSite(firstSeed + seed)
		players := s.playHonestly()
		for i, ordinal := range []func(uuid.UUID) float64{
			func(id uuid.UUID) float64 { return s.ledger[id].Ordinal() }, func(id uuid.UUID) float64 { return s.bare[id].Ordinal() },
		} {
			all[i] += inOrder(players, ordinal) / sites
			top[i] += inOrder(players[:len(players)/5], ordinal) / sites
		}
	}
	t.Logf("pairs in the right order, with the ceiling and without: %.3f of all, %.3f of the strongest fifth", all, top)
	assert.Greater(t, all[0], all[1]-0.005)
	assert.Greater(t, top[0], top[1]-0.02)
}

func TestBeatingNewAccountsStaysBelowStrongHonestPlayers(t *testing.T) {
	const firstSeed, sites = 2000, 3
	for seed := range uint64(sites) {
		s := newSite(firstSeed + seed)
		honest := s.playHonestly()
		var ordinals []float64
		for _, id := range honest {
			ordinals = append(ordinals, s.ledger[id].Ordinal())
		}
		slices.Sort(ordinals)
		strong := ordinals[len(ordinals)*9/10]

		for name, win := range map[string]func(cheat uuid.UUID){
			"one guest":   func(cheat uuid.UUID) { s.record(cheat, s.join()) },
			"five guests": func(cheat uuid.UUID) { s.record(cheat, s.join(), s.join(), s.join(), s.join(), s.join()) },
			"a guest who has beaten guests": func(cheat uuid.UUID) {
				guest := s.join()
				for range 5 {
					s.record(guest, s.join())
				}
				s.record(cheat, guest)
			},
		} {
			cheat := s.join()
			for range 1000 {
				win(cheat)
				s.now = s.now.Add(time.Hour)
			}
			t.Logf("%s: %.1f, and %.1f without the ceiling; the best tenth of honest players have %.1f to %.1f",
				name, s.ledger[cheat].Ordinal(), s.bare[cheat].Ordinal(), strong, slices.Max(ordinals))
			assert.Less(t, s.ledger[cheat].Ordinal(), strong, name)
			assert.Greater(t, s.bare[cheat].Ordinal(), strong, name)
		}
	}
}
