package bot

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/engine/bot/internal/eval"
)

// At a full table, alpha-beta sees two or three of its own moves, and fears rivals who are busy with
// races of their own. So a bot samples instead: it plays the next few rounds many times over, with
// the others greedy, and learns which of its own positions turn out better than their static evaluation.

const (
	// A playout has shortHorizon of the bot's own moves, unless its level asks for more.
	shortHorizon, longHorizon = 3, 5
	// rivalNoise is the most that chance adds to the gain of another seat's move.
	rivalNoise = eval.Move / 2
	// exploration is the bonus of a position that has never been tried. It is larger
	// for the first move, since that is the one to be chosen.
	exploration, rootExploration = 70, 120
	// window is by how much a later move's gain may fall short of the best, and still be tried.
	window = eval.Move
	// priorVisits is how many playouts the static evaluation of a position counts for.
	priorVisits = 2
	// playoutPercent is the percentage for which a playout's own outcome counts, against the mean of earlier ones.
	playoutPercent = 70
	// discount is the percentage that is believed of what comes a round later. It makes the bot take a
	// long jump while it can, since rivals may not move as expected.
	discount = 85
	// halvingGap is the gap to the leader at which a rival counts half as much.
	halvingGap = 3 * eval.Move
	// totalShare is the sum of the shares of a camp's seats.
	totalShare = 1024
	// statsBits sizes the table of statistics, in which a newer entry replaces an older one.
	statsBits = 14
)

// stats are what the playouts found for one position of the bot's own marbles.
type stats struct {
	check  uint32
	visits int32
	total  int32 // by how much they turned out better than the static evaluation
}

// visit is one of the bot's moves in a playout.
type visit struct {
	*stats
	static int // the lead after it, by the evaluation
}

type simulator struct {
	*turn
	horizon int
	random  *rand.PCG
	moves   []candidate
	firsts  []stats // for each of the moves
	table   []stats
	usual   [longHorizon]stats // of all the positions after so many moves
	shares  [eval.Sets]int     // what a set's moves left count for in the lead
	legal   []engine.Move
	now     node
	rivals  eval.Marbles // the same position, as the rivals are expected to weigh it
	start   eval.Marbles // as they weigh the root
}

// simulate runs playouts until the budget is spent, and returns the move that they came to favour.
// The moves must be ranked.
func (t *turn) simulate(moves []candidate, random *rand.PCG) Choice {
	if t.stopped {
		return Choice{Move: moves[0].Move, Depth: 1}
	}
	s := newSimulator(t, moves, random)
	for seed := random.Uint64(); !s.stopped; {
		// Every move's nth playout has the same luck, so that fewer are needed to tell the moves apart.
		i := s.best(rootExploration)
		random.Seed(seed, uint64(s.firsts[i].visits))
		s.try(i)
	}
	// Having few playouts speaks for trying a move, and against playing it.
	return Choice{Move: moves[s.best(-rootExploration)].Move, Depth: 1 + (s.horizon-1)*len(t.racing)}
}

func newSimulator(t *turn, moves []candidate, random *rand.PCG) *simulator {
	s := &simulator{
		turn: t, horizon: max(t.level.horizon, shortHorizon), random: random, moves: moves, firsts: make([]stats, len(moves)),
		table: make([]stats, 1<<statsBits), legal: make([]engine.Move, 0, listCapacity),
		start: eval.NewMarbles(t.root.game.Position(), t.ordinary()),
	}
	s.weighSeats()
	return s
}

// ordinary returns the table by which an ordinary player would move in this game.
func (t *turn) ordinary() *eval.Table { return eval.Ordinary(len(t.racing) * len(t.sets)) }

// try runs one playout from the move at an index.
func (s *simulator) try(i int) { s.playout(s.moves[i].Move, &s.firsts[i]) }

// worth returns what the move at an index should add to the lead, with an exploration bonus.
func (s *simulator) worth(i, exploration int) int {
	return s.moves[i].gain + s.expectedExcess(&s.firsts[i], 0, exploration)
}

// best returns the index of the move that is worth most.
func (s *simulator) best(exploration int) (pick int) {
	most := -infinity
	for i := range s.moves {
		if worth := s.worth(i, exploration); worth > most {
			pick, most = i, worth
		}
	}
	return pick
}

// weighSeats sets the shares. The rivals nearest home matter most, and so does the slower of a team.
func (s *simulator) weighSeats() {
	left := s.estimate(&s.root)
	for _, sign := range [...]int{1, -1} {
		camp := slices.DeleteFunc(slices.Clone(s.racing), func(seat engine.Seat) bool { return s.ours[seat] != (sign < 0) })
		var weights [maxSeats]int
		sum := 0
		for _, seat := range camp {
			gap := 0
			for _, other := range camp {
				gap = max(gap, sign*(left[seat]-left[other]))
			}
			weights[seat] = 1 + totalShare*halvingGap*halvingGap/(halvingGap*halvingGap+gap*gap)
			sum += weights[seat]
		}
		for set, seat := range s.owners {
			if slices.Contains(camp, seat) {
				s.shares[set] = sign * totalShare * weights[seat] / sum
			}
		}
	}
}

// currentLead returns how far ahead the bot's side is.
func (s *simulator) currentLead() int {
	lead := 0
	for set, share := range s.shares {
		if share != 0 {
			lead += share * s.now.marbles.Left(engine.Corner(set))
		}
	}
	return lead / totalShare
}

// expectedExcess returns by how much a position should turn out better than its static evaluation, with an
// exploration bonus that shrinks as it is tried.
func (s *simulator) expectedExcess(r *stats, depth, exploration int) int {
	usual := &s.usual[depth]
	weight := int(r.visits) + priorVisits
	mean := (int(r.total) + priorVisits*int(usual.total/max(usual.visits, 1))) / weight
	return mean + int(float64(exploration)/math.Sqrt(float64(weight)/float64(priorVisits)))
}

// pick returns the bot's most promising move inside a playout, and its statistics.
func (s *simulator) pick(depth int) (engine.Move, *stats) {
	n := &s.now
	choice := n.marbles.Greedy(s.legal, 0, s.random)
	floor, best := n.marbles.Gain(choice)-window, -infinity
	untried := s.expectedExcess(&stats{}, depth, exploration)
	for _, m := range s.legal {
		optimistic := n.marbles.Gain(m)
		if optimistic < floor || n.progress(m) < 0 {
			continue
		}
		if r, known := s.find(m, depth); known {
			optimistic += s.expectedExcess(r, depth, exploration)
		} else {
			optimistic += untried
		}
		if optimistic > best {
			choice, best = m, optimistic
		}
	}
	r, known := s.find(choice, depth)
	if !known {
		*r = stats{check: uint32(s.keyOf(choice, depth) >> 32)}
	}
	return choice, r
}

func (s *simulator) keyOf(m engine.Move, depth int) uint64 {
	return s.now.keyAfter(m) + uint64(depth)*zobrist[0][eval.Holes-1]
}

func (s *simulator) find(m engine.Move, depth int) (r *stats, known bool) {
	key := s.keyOf(m, depth)
	r = &s.table[key&uint64(len(s.table)-1)]
	return r, r.check == uint32(key>>32)
}

func (s *simulator) play(m engine.Move) {
	s.now.game.PlayUnchecked(m)
	s.now.marbles.Play(m)
	s.rivals.Play(m)
	s.countNode()
}

// playout plays a few rounds that begin with a move, and adds what it finds to the statistics.
func (s *simulator) playout(m engine.Move, r *stats) {
	var visits [longHorizon]visit
	var depth, outcome int
	n := &s.now
	*n, s.rivals = s.root, s.start
	for {
		static := s.currentLead() + n.marbles.Gain(m)
		if depth == s.horizon-1 {
			outcome = static
			break
		}
		visits[depth] = visit{r, static}
		depth++
		n.key = n.keyAfter(m)
		s.play(m)
		for range len(s.racing) - 1 {
			if n.game.Over() || n.game.Turn() == s.seat || s.stopped {
				break
			}
			s.legal = n.game.AppendMoves(s.legal[:0])
			mover := &s.rivals
			if s.ours[n.game.Turn()] {
				mover = &n.marbles
			}
			s.play(mover.Greedy(s.legal, rivalNoise, s.random))
		}
		if s.stopped {
			return
		}
		if n.game.Turn() != s.seat {
			outcome = s.ending()
			break
		}
		s.legal = n.game.AppendMoves(s.legal[:0])
		if depth == s.horizon-1 { // the last move is weighed, and not played
			m = n.marbles.Greedy(s.legal, 0, s.random)
		} else {
			m, r = s.pick(depth)
		}
	}
	for depth--; depth >= 0; depth-- {
		v := visits[depth]
		outcome = v.static + (outcome-v.static)*discount/100
		for _, r := range [...]*stats{v.stats, &s.usual[depth]} {
			r.visits++
			r.total += int32(outcome - v.static)
		}
		outcome = (playoutPercent*outcome + (100-playoutPercent)*(v.static+s.expectedExcess(v.stats, depth, 0))) / 100
	}
}

// ending scores a playout in which the bot gets no further turn.
func (s *simulator) ending() int {
	switch me := s.now.game.State().Seats[s.seat]; {
	case me.Out != "":
		return s.currentLead() - 20*eval.Move
	case me.Home || me.Rank == 1:
		return s.currentLead() + eval.Move
	default:
		return s.currentLead() - eval.Move
	}
}
