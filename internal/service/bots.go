package service

import (
	"context"
	"encoding/binary"
	"math/rand/v2"
	"runtime"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/engine/bot"
	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/platform/due"
)

const (
	// botTurnTime is how soon after its turn's start a bot aims to move.
	botTurnTime  = 1200 * time.Millisecond
	minThinkTime = 30 * time.Millisecond

	botLease = 3 * time.Second
	// botLookEvery matters only for turns that another replica left behind: a save nudges its own replica.
	botLookEvery  = 2 * time.Second
	quickBotSlots = 2
	// maxHints under way leave room in the queue for bots' turns.
	maxHints = 16
)

// thinkers is how many searches run at once: half of the cores, which leaves the rest for people's moves.
func thinkers() int { return max(1, runtime.GOMAXPROCS(0)/2) }

// botWorker plays the turns of bots that think, or of those that do not. Apart, the quick never queue behind the slow.
func (s *Service) botWorker(thinking bool, slots int) *due.Worker[uuid.UUID] {
	return due.NewWorker(due.Config[uuid.UUID]{
		Name: "bots",
		Claim: func(ctx context.Context, limit int) ([]uuid.UUID, error) {
			return s.store.ClaimBotTurns(ctx, thinking, limit, botLease)
		},
		Do:     s.playBot,
		Slots:  slots,
		Every:  botLookEvery,
		Logger: s.log,
	})
}

func (s *Service) nudgeBots(g *match.Game) {
	if level := g.BotToMove(); level > match.QuickBotLevel {
		s.thinkingBots.Nudge()
	} else if level > 0 {
		s.quickBots.Nudge()
	}
}

// playBot thinks with no lock held, and then moves as a person does.
func (s *Service) playBot(ctx context.Context, id uuid.UUID) error {
	seen, err := s.load(ctx, id)
	if err != nil || seen.BotToMove() == 0 {
		return err
	}
	play, err := seen.Engine()
	if err != nil {
		return err
	}
	options := bot.Options{Level: seen.BotToMove(), Seed: binary.BigEndian.Uint64(id[8:]) + uint64(seen.State.Ply)}
	allowed := botTurnTime
	if !seen.Clock.IsZero() {
		allowed = min(allowed, seen.Seats[seen.State.Turn].TimeLeft/10)
	}
	choice, err := s.think(ctx, play, options, seen.TurnStartedAt.Add(allowed))
	if err != nil {
		return err
	}
	_, err = s.update(ctx, id, func(g *match.Game, now time.Time) error { return g.PlayBot(seen.Version, choice.Move, now) })
	if fault.Is(err, fault.StalePly) {
		return nil // whatever changed the game has made the next turn due
	}
	return err
}

// think runs a search within the replica's CPU budget. Time spent in the queue counts against the deadline,
// so under load bots think less instead of keeping people waiting; but a late one still gets minThinkTime.
func (s *Service) think(ctx context.Context, play engine.Game, o bot.Options, deadline time.Time) (bot.Choice, error) {
	if o.Level > match.QuickBotLevel {
		if err := s.thinking.Enter(ctx); err != nil {
			return bot.Choice{}, err
		}
		defer s.thinking.Leave()
	}
	ctx, cancel := context.WithTimeout(ctx, max(minThinkTime, deadline.Sub(s.Now())))
	defer cancel()
	return bot.Choose(ctx, play, o)
}

// Hint is a bot's move, with its canonical path.
type Hint struct {
	bot.Choice

	Path engine.Path
}

// Hint returns the move that a bot would make, within about the given time.
func (s *Service) Hint(ctx context.Context, play engine.Game, level int, limit time.Duration) (Hint, error) {
	if err := s.hints.Enter(ctx); err != nil {
		return Hint{}, err
	}
	defer s.hints.Leave()
	options := bot.Options{Level: level, Seed: rand.Uint64()} //nolint:gosec // only variety
	choice, err := s.think(ctx, play, options, s.Now().Add(limit))
	if err != nil {
		return Hint{}, err
	}
	path, err := play.Play(choice.Move)
	return Hint{Choice: choice, Path: path}, err
}
