// Package service wires the features of one replica together. It has no behaviour of its own.
package service

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/sternhalma/sternhalma/internal/archive"
	"github.com/sternhalma/sternhalma/internal/identity"
	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/moderation"
	"github.com/sternhalma/sternhalma/internal/moderation/admin"
	"github.com/sternhalma/sternhalma/internal/platform/due"
	"github.com/sternhalma/sternhalma/internal/platform/idtoken"
	"github.com/sternhalma/sternhalma/internal/platform/jobs"
	"github.com/sternhalma/sternhalma/internal/platform/wake"
	"github.com/sternhalma/sternhalma/internal/play"
	"github.com/sternhalma/sternhalma/internal/play/bots"
	"github.com/sternhalma/sternhalma/internal/play/follow"
	"github.com/sternhalma/sternhalma/internal/play/lobby"
	"github.com/sternhalma/sternhalma/internal/play/offers"
	"github.com/sternhalma/sternhalma/internal/study/explorer"
	"github.com/sternhalma/sternhalma/internal/study/review"
	"github.com/sternhalma/sternhalma/internal/tournament"
	"github.com/sternhalma/sternhalma/internal/webhook"
	"github.com/sternhalma/sternhalma/repository"
)

// Config is what a service needs besides its store.
type Config struct {
	Logger *slog.Logger
	// Webhook posts the queued webhooks. A command has none, and leaves them to a server.
	Webhook *webhook.Sender
	// WebhookTypes are those to queue. With a Webhook, none means your_turn, invited and finished.
	WebhookTypes webhook.Types
	// Issuers are those whose ID tokens sign players in. Nil means none.
	Issuers *idtoken.Verifier
	// ShortestOutage is the shortest gap in service that clocks are not charged for. Zero means 2 seconds.
	ShortestOutage time.Duration
	// Late, if set, is told how long after it was due each piece of work was done: a "clock" or a "bot".
	Late func(work string, by time.Duration)
}

// Service is one replica. It keeps no state that matters, so any number can share a database.
type Service struct {
	Identity    *identity.Players
	Lobby       *lobby.Lobby
	Games       *play.Games
	Offers      *offers.Offers
	Bots        *bots.Bots
	Follow      *follow.Feeds
	Archive     *archive.Archive
	Explorer    *explorer.Explorer
	Reviews     *review.Reviews
	Moderation  *moderation.Moderation
	Admin       *admin.Admin
	Tournaments *tournament.Tournaments
	Hub         *wake.Hub
	// Database gives the time that clocks run on, and says whether it can be reached.
	Database interface {
		Now() time.Time
		Ping(context.Context) error
	}

	// PublishWebhookTypes stores the types that this replica sends, for commands to queue. A server calls it before it serves.
	PublishWebhookTypes func(context.Context) error

	queue      *jobs.Queue
	log        *slog.Logger
	clocks     func(context.Context)
	background []func(context.Context)
}

// New returns a service. Call [Service.Run] too, or it will not keep clocks or hear from other replicas.
func New(repo *repository.Store, cfg Config) *Service {
	if cfg.Late == nil {
		cfg.Late = func(string, time.Duration) {}
	}
	s := &Service{Database: repo.Internal(), queue: jobs.New(repo.Internal(), cfg.Logger), log: cfg.Logger}
	s.wirePlay(repo, cfg)
	s.wirePlayers(repo, cfg)
	s.wireArchive(repo)
	s.wireTournaments(repo)
	s.wireWebhooks(repo, cfg)
	s.background = append(s.background, s.Hub.Run, s.Bots.Run, s.queue.Run)
	s.chore(2*time.Second, "reach the database", s.Database.Ping)
	return s
}

func (s *Service) chore(every time.Duration, name string, do func(context.Context) error) {
	s.background = append(s.background, func(ctx context.Context) { due.Repeat(ctx, s.log, every, name, do) })
}

// cause has every commit of a game store the jobs that jobsOf returns for it.
func (s *Service) cause(jobsOf func(*match.Game) []jobs.Job) {
	s.Games.JobsOf = append(s.Games.JobsOf, jobsOf)
}

// Run does the background work until its context ends. Clocks stop sooner, with serving.
func (s *Service) Run(ctx, serving context.Context) {
	var wg sync.WaitGroup
	wg.Go(func() { s.clocks(serving) })
	for _, run := range s.background {
		wg.Go(func() { run(ctx) })
	}
	wg.Wait()
}
