// Package service holds the use cases. Each loads a game, lets package match decide, saves, and announces.
// It is the one way in for handlers, clocks and bots.
package service

import (
	"context"
	"crypto/sha256"
	"log/slog"
	"sync"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/singleflight"

	"github.com/sternhalma/sternhalma/internal/account"
	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/platform/coalesce"
	"github.com/sternhalma/sternhalma/internal/platform/due"
	"github.com/sternhalma/sternhalma/internal/platform/gate"
	"github.com/sternhalma/sternhalma/internal/platform/wake"
	"github.com/sternhalma/sternhalma/internal/play/uptime"
	"github.com/sternhalma/sternhalma/internal/webhook"
	"github.com/sternhalma/sternhalma/repository"
)

// Config is what a service needs besides its store.
type Config struct {
	Logger *slog.Logger
	// Webhook is where notices go. With nil, none are queued.
	Webhook *webhook.Sender
}

// Service is one replica. It keeps no state that matters, so any number can share a database.
type Service struct {
	// LargeReads bounds the reads whose cost grows with a game or a list. A caller holds it until the reply is rendered.
	LargeReads *gate.Gate

	uptime                                         *uptime.Monitor
	outageFound                                    chan struct{}
	inboxes                                        coalesce.Group[uuid.UUID, *Inbox]
	store                                          *repository.Store
	log                                            *slog.Logger
	hub                                            *wake.Hub
	callers                                        memo[[sha256.Size]byte, Caller]
	snapshots                                      memo[uuid.UUID, *match.Game] // of active games, as this replica last saw them
	passwords                                      *account.Hasher
	matchmaking, imports, exports, thinking, hints *gate.Gate
	quickBots, thinkingBots                        *due.Worker[uuid.UUID]
	readers                                        singleflight.Group            // of news, after a wake-up
	webhooks                                       *due.Worker[webhook.Delivery] // nil unless configured
}

// New returns a service. Call [Service.Run] too, or it will not keep clocks or hear from other replicas.
func New(store *repository.Store, cfg Config) *Service {
	s := &Service{
		passwords:   account.NewHasher(),
		matchmaking: gate.New("matching players", 1, maxMatchmakingQueue),
		imports:     gate.New("importing", importsAtOnce, importsWaiting),
		exports:     gate.New("exporting", maxExports, 0),
		LargeReads:  gate.New("reading the archive", largeReadsAtOnce(), largeReadsWaiting),
		outageFound: make(chan struct{}, 1),
		thinking:    gate.New("thinking", thinkers(), thinkers()+maxHints),
		hints:       gate.New("thinking", maxHints, 0),
		store:       store,
		log:         cfg.Logger,
	}
	s.hub = wake.New(wake.Config{
		Notify: store.Notify,
		Listen: store.Listen,
		Marks:  map[wake.Kind]wake.Marks{wake.Game: store.WatchMarks, wake.Inbox: store.InboxMarks, wake.Token: s.revokedTokens},
		Logger: cfg.Logger,
	})
	s.uptime = uptime.New(store, func() {
		select {
		case s.outageFound <- struct{}{}:
		default:
		}
	})
	s.callers.lifetime, s.snapshots.lifetime = callerLifetime, snapshotLifetime
	s.quickBots, s.thinkingBots = s.botWorker(false, quickBotSlots), s.botWorker(true, thinkers())
	if cfg.Webhook != nil {
		s.webhooks = s.webhookWorker(cfg.Webhook)
	}
	return s
}

// Run does the background work until the context ends.
func (s *Service) Run(ctx context.Context) {
	var wg sync.WaitGroup
	wg.Go(func() { s.hub.Run(ctx) })
	wg.Go(func() { s.deadlineWorker().Run(ctx) })
	wg.Go(func() { s.quickBots.Run(ctx) })
	wg.Go(func() { s.thinkingBots.Run(ctx) })
	wg.Go(func() { s.resumeClocks(ctx) })
	wg.Go(func() { s.repeat(ctx, uptime.BeatEvery, "mark the time", s.uptime.Beat) })
	wg.Go(func() { s.repeat(ctx, time.Hour, "index games by length", s.store.RepairPlyBands) })
	wg.Go(func() { s.repeat(ctx, 2*time.Second, "reach the database", s.store.Ping) })
	wg.Go(func() { s.repeat(ctx, time.Minute, "prune idempotency keys", s.store.PruneReceipts) })
	if s.webhooks != nil {
		wg.Go(func() { s.webhooks.Run(ctx) })
		wg.Go(func() { s.repeat(ctx, time.Minute, "prune webhooks", s.pruneWebhooks) })
	}
	wg.Wait()
}

// repeat does a chore now, and then at intervals. Of a run of failures it logs the first.
func (s *Service) repeat(ctx context.Context, every time.Duration, name string, chore func(context.Context) error) {
	for failing := false; ; {
		err := chore(ctx)
		if err != nil && !failing && ctx.Err() == nil {
			s.log.WarnContext(ctx, "could not "+name, "error", err)
		}
		failing = err != nil
		select {
		case <-time.After(every):
		case <-ctx.Done():
			return
		}
	}
}

// ReleaseWaiters makes every waiting request answer now, and later ones without waiting. It is for shutting down.
func (s *Service) ReleaseWaiters() { s.hub.Release() }

// Waiting returns the number of long polls and streams that are open.
func (s *Service) Waiting() int { return s.hub.Watches() }

// Now returns the time that clocks run on, which is the database's.
func (s *Service) Now() time.Time { return s.store.Now() }

// Ready returns an error while the database cannot be reached.
func (s *Service) Ready(ctx context.Context) error { return s.store.Ping(ctx) }

// Page is part of a list.
type Page[T any] struct {
	Items []T
	More  bool
}

// pageOf cuts a page from items that were read with a limit of one more.
func pageOf[T any](items []T, limit int) Page[T] {
	return Page[T]{Items: items[:min(len(items), limit)], More: len(items) > limit}
}
