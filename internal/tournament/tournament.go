// Package tournament runs tournaments: it loads one, lets package league decide, commits, and then sees to its games.
package tournament

import (
	"context"
	"errors"
	"reflect"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/account"
	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/league"
	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/platform/coalesce"
	"github.com/sternhalma/sternhalma/internal/platform/gate"
	"github.com/sternhalma/sternhalma/internal/platform/jobs"
	"github.com/sternhalma/sternhalma/internal/platform/wake"
	"github.com/sternhalma/sternhalma/internal/play"
	"github.com/sternhalma/sternhalma/internal/storage"
)

var errNoTournament = fault.New(fault.NotFound, "There is no such tournament. Check the id.")

// Store keeps tournaments.
type Store interface {
	Now() time.Time
	Tournament(ctx context.Context, id uuid.UUID) (*league.Tournament, error)
	Tournaments(ctx context.Context, q league.Query) ([]league.Listed, error)
	UnfinishedTournaments(ctx context.Context, player uuid.UUID) ([]uuid.UUID, error)
	TournamentMarks(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]int64, error)
	// SaveTournament returns storage.ErrConflict if the tournament is no longer at the version of was, which is nil for a new one.
	SaveTournament(ctx context.Context, was, is *league.Tournament, caused []jobs.Job, key *storage.IdempotencyRecord) error
	// ConfirmTournament returns once what can be read of it is as safe from a failover as a commit is.
	ConfirmTournament(ctx context.Context, id uuid.UUID) error
	// GameStatuses leaves out the games that do not exist.
	GameStatuses(ctx context.Context, games []uuid.UUID) (map[uuid.UUID]match.Status, error)
	HiddenGames(ctx context.Context, games []uuid.UUID) ([]uuid.UUID, error)
	BlocksInTournament(ctx context.Context, id uuid.UUID) ([][2]uuid.UUID, error)

	// MarkSeen takes the time of each player's latest request.
	MarkSeen(ctx context.Context, at map[uuid.UUID]time.Time) error
	Unseen(ctx context.Context, id uuid.UUID, players []uuid.UUID) (league.Unseen, error)
	// SaveResult raises the tournament's version too. It returns storage.ErrConflict if the game's table has a result already.
	SaveResult(ctx context.Context, id, game uuid.UUID, ranks []int, noShows []bool) error
	// RoundIsOver reports whether a tournament is running, and every table has its result.
	RoundIsOver(ctx context.Context, id uuid.UUID) (over, simultaneous bool, err error)
}

// Config is what tournaments need. Set every field but NoticeJobs.
type Config struct {
	Store      Store
	Games      *play.Games
	Hub        *wake.Hub
	LargeReads *gate.Gate
	// Recheck refuses a caller whose token has been revoked since they arrived.
	Recheck func(context.Context, account.Caller) error
	// NoticeJobs returns the jobs that send a notice, and Queued is told of jobs that have been stored.
	NoticeJobs func(account.Notice) []jobs.Job
	Queued     func([]jobs.Job)
}

// Tournaments is one replica's share of the tournaments.
type Tournaments struct {
	Config

	turns *gate.Keyed[uuid.UUID]
	reads coalesce.Group[uuid.UUID, *league.Tournament]
	seen  sightings
}

// New returns the tournaments of one replica.
func New(cfg Config) *Tournaments {
	const waiting = 1000
	return &Tournaments{Config: cfg, turns: gate.NewKeyed[uuid.UUID]("with this tournament", 1, waiting)}
}

// Create opens a tournament, unless the caller has used the key before. It returns the id.
func (s *Tournaments) Create(ctx context.Context, c account.Caller, plan league.Plan, key play.Key) (uuid.UUID, error) {
	return storage.RetryOnConflict(func() (uuid.UUID, error) {
		if id, err := s.Games.Recall(ctx, c, key); err == nil {
			return id, s.Store.ConfirmTournament(ctx, id)
		} else if !errors.Is(err, storage.ErrNotFound) {
			return uuid.Nil, err
		}
		t, err := league.New(uuid.New(), c.ID, plan, s.Store.Now())
		if err != nil {
			return uuid.Nil, err
		}
		return t.ID, s.save(ctx, nil, t, []jobs.Job{jobFor(t.ID, t.ID, c.ID, t.DueAt())}, key.Record(c, t.ID))
	})
}

// Command decides on a tournament. If it returns an error, whatever it did is thrown away. It may be called more than once.
type Command func(t *league.Tournament, now time.Time) error

// Do applies a player's command. Any games that it starts or forfeits are seen to before it returns, or failing that, by a job.
func (s *Tournaments) Do(ctx context.Context, id uuid.UUID, decide Command) error {
	t, changed, err := s.update(ctx, id, decide)
	switch {
	case err != nil:
		return err
	case !changed:
		return s.Store.ConfirmTournament(ctx, id)
	case t.Status == league.Running:
		_ = s.advance(context.WithoutCancel(ctx), id, time.Time{}) // the job reports why it fails
	}
	return nil
}

// Withdraw takes a player out of all their tournaments.
func (s *Tournaments) Withdraw(ctx context.Context, player uuid.UUID) error {
	ids, err := s.Store.UnfinishedTournaments(ctx, player)
	for _, id := range ids {
		if err := s.Do(ctx, id, func(t *league.Tournament, now time.Time) error {
			t.Withdraw(player, now)
			return nil
		}); err != nil {
			return err
		}
	}
	return err
}

// update is the path of every change to a stored tournament but a lone result. The swap on its version makes changes take turns;
// the gate only spares a crowd from losing races to each other.
func (s *Tournaments) update(ctx context.Context, id uuid.UUID, decide Command) (_ *league.Tournament, changed bool, _ error) {
	leave, err := s.turns.Enter(ctx, id)
	if err != nil {
		return nil, false, err
	}
	defer leave()
	t, err := storage.RetryOnConflict(func() (*league.Tournament, error) {
		was, err := s.load(ctx, id)
		if err == nil && was.Format == league.Swiss && !was.Over() {
			was.Blocks, err = s.Store.BlocksInTournament(ctx, id)
		}
		if err != nil {
			return nil, err
		}
		is := was.Clone()
		if err := decide(is, s.Store.Now()); err != nil {
			return nil, err
		}
		if changed = !reflect.DeepEqual(was, is); !changed {
			return is, nil
		}
		return is, s.save(ctx, was, is, s.jobsOf(was, is), nil)
	})
	return t, changed, err
}

func (s *Tournaments) load(ctx context.Context, id uuid.UUID) (*league.Tournament, error) {
	t, err := s.Store.Tournament(ctx, id)
	if errors.Is(err, storage.ErrNotFound) {
		return nil, errNoTournament
	}
	return t, err
}

func (s *Tournaments) save(ctx context.Context, was, is *league.Tournament, caused []jobs.Job, key *storage.IdempotencyRecord) error {
	is.Version++
	if err := s.Store.SaveTournament(ctx, was, is, caused, key); err != nil {
		return err
	}
	s.Hub.Announce(is.ID, league.AllTournaments)
	s.Queued(caused)
	return nil
}
