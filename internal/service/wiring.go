package service

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/archive"
	"github.com/sternhalma/sternhalma/internal/identity"
	"github.com/sternhalma/sternhalma/internal/moderation"
	"github.com/sternhalma/sternhalma/internal/moderation/admin"
	"github.com/sternhalma/sternhalma/internal/notify"
	"github.com/sternhalma/sternhalma/internal/platform/wake"
	"github.com/sternhalma/sternhalma/internal/play"
	"github.com/sternhalma/sternhalma/internal/play/bots"
	"github.com/sternhalma/sternhalma/internal/play/clocks"
	"github.com/sternhalma/sternhalma/internal/play/follow"
	"github.com/sternhalma/sternhalma/internal/play/lobby"
	"github.com/sternhalma/sternhalma/internal/play/offers"
	"github.com/sternhalma/sternhalma/internal/play/uptime"
	"github.com/sternhalma/sternhalma/internal/storage"
	"github.com/sternhalma/sternhalma/internal/study/explorer"
	"github.com/sternhalma/sternhalma/internal/study/review"
	"github.com/sternhalma/sternhalma/internal/tournament"
	"github.com/sternhalma/sternhalma/internal/webhook"
	"github.com/sternhalma/sternhalma/repository"
)

// Each function here builds some features, with their jobs and chores. It may use what those above it have built.

func (s *Service) wirePlay(repo *repository.Store, cfg Config) {
	store := repo.Internal()
	s.Games = play.New(play.Config{
		Store: store, Uptime: uptime.New(store, cfg.ShortestOutage),
		Late: func(by time.Duration) { cfg.Late("clock", by) },
		Committed: func(c storage.Commit) {
			for _, g := range c.Games {
				s.Hub.Announce(append(g.Concerned(), g.ID)...)
				s.Bots.Nudge(g)
			}
			s.queue.Nudge(c.Jobs)
		},
	})
	s.Offers = &offers.Offers{Store: store, Games: s.Games}
	s.Bots = bots.New(store, s.Games, func(by time.Duration) { cfg.Late("bot", by) }, s.log)
	s.Lobby = lobby.New(store, s.Games, func(player uuid.UUID) { s.Hub.Announce(player) })
	s.clocks = func(ctx context.Context) { clocks.Run(ctx, store, s.Games, s.log) }
	if store.Sharded() {
		s.queue.Handle(store.RatingJobs())
	}
	s.chore(time.Minute, "prune idempotency keys", store.PruneIdempotencyRecords)
}

func (s *Service) wirePlayers(repo *repository.Store, cfg Config) {
	store := repo.Internal()
	s.Identity = identity.New(identity.Config{
		Store: store, Issuers: cfg.Issuers, ForgetNames: s.Games.ForgetNames,
		Seen: func(player uuid.UUID) { s.Tournaments.Saw(player) },
		Withdraw: func(ctx context.Context, player uuid.UUID) error {
			if err := s.Tournaments.Withdraw(ctx, player); err != nil { // first, or the end of a game could pair them again
				return err
			}
			return s.Lobby.Withdraw(ctx, player)
		},
	})
	s.Moderation = &moderation.Moderation{Store: store, Games: s.Games}
	s.Admin = &admin.Admin{Store: store, Accounts: s.Identity, Games: s.Games, Logger: s.log, Source: "api"}
	s.Hub = wake.New(wake.Config{
		Notify: store.Notify, Listen: store.Listen, Logger: s.log,
		Marks: map[wake.Kind]wake.Marks{
			wake.Game: store.Marks, wake.Inbox: store.InboxMarks, wake.Token: s.Identity.Revoked,
			wake.Review: store.ReviewMarks, wake.Tournament: store.TournamentMarks,
		},
	})
	s.chore(10*time.Second, "store the use of tokens", s.Identity.StoreTokenUse)
	s.chore(time.Hour, "forget wrong passwords", store.PruneGuesses)
	s.chore(time.Hour, "forget expired ID tokens", store.PruneIDTokens)
	s.queue.Handle(store.SearchBackfillJobs(), s.Identity.DeletionJobs())
	s.chore(time.Hour, "prune the operators' log", s.Admin.PruneLog)
}

func (s *Service) wireArchive(repo *repository.Store) {
	store := repo.Internal()
	s.Archive = archive.New(archive.Config{Store: store, Games: s.Games, Recheck: s.Identity.Recheck, Stopping: s.Hub.Released, Logger: s.log})
	s.Follow = &follow.Feeds{
		Store: store, Games: s.Games, Hub: s.Hub, LargeReads: s.Archive.LargeReads, Recheck: s.Identity.Recheck, Logger: s.log,
	}
	s.Explorer = &explorer.Explorer{Store: store, Logger: s.log}
	s.Reviews = &review.Reviews{
		Store: store, Games: s.Games, Hub: s.Hub, LargeReads: s.Archive.LargeReads,
		Judge: s.Bots.Judge, Recheck: s.Identity.Recheck, Queued: s.queue.Nudge,
	}
	s.cause(explorer.JobsOf)
	s.queue.Handle(s.Explorer.IndexJobs(), s.Explorer.BackfillJobs(), s.Reviews.Jobs())
	s.chore(time.Hour, "forget deleted imports", s.Archive.PruneDeletedImports)
}

func (s *Service) wireTournaments(repo *repository.Store) {
	s.Tournaments = tournament.New(tournament.Config{
		Store: repo.Internal(), Games: s.Games, Hub: s.Hub, LargeReads: s.Archive.LargeReads, Recheck: s.Identity.Recheck, Queued: s.queue.Nudge,
	})
	s.cause(tournament.JobsOf)
	s.queue.Handle(s.Tournaments.Jobs())
	s.chore(250*time.Millisecond, "store who has come to their tournaments", s.Tournaments.StoreSightings)
}

func (s *Service) wireWebhooks(repo *repository.Store, cfg Config) {
	store, types := repo.Internal(), cfg.WebhookTypes
	if cfg.Webhook != nil {
		types = types.OrDefault()
	}
	s.PublishWebhookTypes = func(ctx context.Context) error { return store.SetWebhookTypes(ctx, types) }
	if len(types) > 0 {
		s.cause(types.GameJobs)
		store.OnAccountNotice(types.AccountJobs)
		s.Tournaments.NoticeJobs = types.AccountJobs
	}
	if cfg.Webhook == nil {
		return
	}
	s.queue.Handle(notify.Webhooks(store, cfg.Webhook, s.log))
	s.chore(time.Minute, "publish the types of webhook", s.PublishWebhookTypes) // in case a replica without webhooks has started since
	s.chore(time.Hour, "forget announced invitations", func(ctx context.Context) error {
		return store.PruneAnnouncedInvitations(ctx, store.Now().Add(-webhook.InvitationPeriod))
	})
}
