package push

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/platform/jobs"
)

// sweepPage is how many players with an address each sweep takes in turn.
const sweepPage = 200

// Turn is a game in which a player is to move.
type Turn struct {
	GameID uuid.UUID
	// Number tells the turn from the game's others. It is 1 more than the version of the last move or takeback.
	Number     int
	Clock      time.Duration // for a turn, or at the start; less for the first turns of a quick match
	Deadline   time.Time     // zero if the clock is not running
	OpensRound bool          // it is the first turn of a tournament's game
}

// turnOf must agree with the store's Turns, which works the same out in SQL so that a sweep need not load whole games.
func turnOf(g *game.Game) Turn {
	clock := max(g.Clock.Turn, g.Clock.Initial)
	if g.FirstMoveLimit > 0 && g.State.Ply < len(g.Seats) && g.TakenBackVersion == 0 {
		clock = g.FirstMoveLimit
	}
	return Turn{GameID: g.ID, Number: 1 + max(g.LastMoveVersion, g.TakenBackVersion), Clock: clock, Deadline: g.Deadline()}
}

// lowAt returns when the time is nearly up: with a fifth of the clock left, or 12 hours if that is less. Zero means never.
func (t Turn) lowAt() time.Time {
	if t.Deadline.IsZero() {
		return time.Time{}
	}
	return t.Deadline.Add(-min(t.Clock/5, 12*time.Hour))
}

func (t Turn) isLow(now time.Time) bool { return !t.Deadline.IsZero() && !now.Before(t.lowAt()) }

// Mark records the last push of a turn to a device.
type Mark struct {
	Turn int   `json:"turn"`
	At   int64 `json:"at"` // in milliseconds since 1970
}

func (n Notice) mark() Mark { return Mark{Turn: n.Turn, At: n.At.UnixMilli()} }

// Announcement is the pushes of turns that one address is due, and the marks that it has with them.
type Announcement struct {
	Address Address // as it was read
	Marks   map[uuid.UUID]Mark
	Jobs    []jobs.Job
}

// due returns the push that a device is due for a turn. It gets one when the turn is found, and one when the time runs low.
// If the deadline then moves far enough, the time can run low again.
func (a Address) due(t Turn, now time.Time) (_ Type, ok bool) {
	last := a.Announced[t.GameID]
	switch isNew := last.Turn != t.Number; {
	case a.wants(TimeLow) && t.isLow(now) && (isNew || last.At < t.lowAt().UnixMilli()):
		return TimeLow, true
	case a.wants(RoundStarted) && t.OpensRound:
		return RoundStarted, isNew
	default:
		return YourTurn, isNew && a.wants(YourTurn)
	}
}

// announce keeps no mark of a turn that has passed.
func (a Address) announce(turns []Turn, now time.Time) Announcement {
	next := Announcement{Address: a, Marks: map[uuid.UUID]Mark{}}
	for _, t := range turns {
		if kind, ok := a.due(t, now); ok {
			n := Notice{Type: kind, At: now, GameID: t.GameID, Turn: t.Number}
			next.Marks[t.GameID], next.Jobs = n.mark(), append(next.Jobs, n.deliveryJob(uuid.New(), a))
		} else if last, ok := a.Announced[t.GameID]; ok {
			next.Marks[t.GameID] = last
		}
	}
	return next
}

// Sweep queues pushes for the turns that wait for offline players. Call it every second or so.
//
// It looks at the players who are scheduled, such as those whose turn has just begun on this replica. That makes pushes prompt,
// but a crash forgets them. So it also goes round all players with an address, a page at a time.
func (p *Pushes) Sweep(ctx context.Context) error {
	page, err := p.cfg.Store.PlayersWithAddresses(ctx, p.schedule.cursor, sweepPage)
	if err != nil {
		return err
	}
	if p.schedule.cursor = uuid.Nil; len(page) == sweepPage {
		p.schedule.cursor = page[sweepPage-1]
	}
	for _, id := range page {
		p.schedule.add(id, time.Time{})
	}
	for players := range slices.Chunk(p.schedule.take(p.cfg.Store.Now()), 500) {
		if err == nil {
			err = p.sweep(ctx, players)
		}
		if err != nil {
			for _, id := range players {
				p.schedule.add(id, time.Time{})
			}
		}
	}
	return err
}

// sweep reads the marks before the turns. So if another replica announces a later turn meanwhile, the store finds the marks changed.
func (p *Pushes) sweep(ctx context.Context, players []uuid.UUID) error {
	addresses, err := p.reachable(ctx, players)
	if len(addresses) == 0 {
		return err
	}
	offline := map[uuid.UUID]bool{}
	for _, a := range addresses {
		offline[a.PlayerID] = true
	}
	leases, err := p.cfg.Presence.Leases(ctx, slices.Collect(maps.Keys(offline)))
	if err != nil {
		return err
	}
	now := p.cfg.Store.Now()
	for id, until := range leases {
		if until.After(now) {
			delete(offline, id)
			p.schedule.add(id, until)
		}
	}
	if len(offline) == 0 {
		return nil
	}
	turns, err := p.cfg.Store.Turns(ctx, slices.Collect(maps.Keys(offline)))
	if err != nil {
		return err
	}

	var all []Announcement
	for _, a := range addresses {
		if next := a.announce(turns[a.PlayerID], now); len(next.Jobs) > 0 {
			all = append(all, next)
		}
		for _, t := range turns[a.PlayerID] {
			if t.lowAt().After(now) {
				p.schedule.add(a.PlayerID, t.lowAt())
			}
		}
	}
	if len(all) == 0 {
		return nil
	}
	err = p.cfg.Store.Announce(ctx, all)
	for _, a := range all {
		p.cfg.Queue.Nudge(a.Jobs)
	}
	return err
}

// schedule is whom this replica's sweeps look at, and when.
type schedule struct {
	cursor uuid.UUID // the last player of the last page; only sweeps use it

	mu  sync.Mutex
	due map[uuid.UUID]time.Time
}

// add schedules a player, unless they are due sooner. The zero time means the next sweep.
func (s *schedule) add(player uuid.UUID, at time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.due == nil {
		s.due = map[uuid.UUID]time.Time{}
	}
	if was, ok := s.due[player]; !ok || at.Before(was) {
		s.due[player] = at
	}
}

func (s *schedule) take(now time.Time) (players []uuid.UUID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for id, at := range s.due {
		if !at.After(now) {
			players = append(players, id)
			delete(s.due, id)
		}
	}
	return players
}
