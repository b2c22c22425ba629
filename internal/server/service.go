package server

import (
	"cmp"
	"context"
	"log/slog"
	"runtime"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/api"
	"github.com/sternhalma/sternhalma/internal/apple"
	"github.com/sternhalma/sternhalma/internal/archive"
	"github.com/sternhalma/sternhalma/internal/chat"
	"github.com/sternhalma/sternhalma/internal/delta"
	"github.com/sternhalma/sternhalma/internal/explorer"
	"github.com/sternhalma/sternhalma/internal/friend"
	"github.com/sternhalma/sternhalma/internal/mail"
	"github.com/sternhalma/sternhalma/internal/moderation"
	"github.com/sternhalma/sternhalma/internal/notify"
	"github.com/sternhalma/sternhalma/internal/platform/gate"
	"github.com/sternhalma/sternhalma/internal/platform/idtoken"
	"github.com/sternhalma/sternhalma/internal/platform/jobs"
	"github.com/sternhalma/sternhalma/internal/platform/wake"
	"github.com/sternhalma/sternhalma/internal/play"
	"github.com/sternhalma/sternhalma/internal/player"
	"github.com/sternhalma/sternhalma/internal/presence"
	"github.com/sternhalma/sternhalma/internal/push"
	"github.com/sternhalma/sternhalma/internal/puzzle"
	"github.com/sternhalma/sternhalma/internal/rating"
	"github.com/sternhalma/sternhalma/internal/review"
	"github.com/sternhalma/sternhalma/internal/tournament"
	"github.com/sternhalma/sternhalma/repository"
)

// ServiceConfig is what a service needs besides its store.
type ServiceConfig struct {
	Logger *slog.Logger
	// Webhook posts the queued webhooks. A command has none, and leaves them to a server.
	Webhook *notify.Sender
	// WebhookTypes are those to queue. With a Webhook, none means your_turn, invited and finished.
	WebhookTypes notify.Types
	// Push has the keys of the push services that need one.
	Push push.Services
	// Issuers are those whose ID tokens sign players in. Nil means none.
	Issuers *idtoken.Verifier
	// Chat says who may send text. Zero means friends.
	Chat chat.Policy
	// Apple revokes the grants of deleted accounts. Nil means that none is kept.
	Apple *apple.Client
	// Mail sends the codes that confirm addresses and reset passwords. Nil turns those off.
	Mail *mail.Sender
	// ShortestOutage is the shortest gap in service that clocks are not charged for. Zero means 2 seconds.
	ShortestOutage time.Duration
	// HashMemoryKiB is the memory that a new password hash takes. Zero means 19 MiB. Less is safe only in tests.
	HashMemoryKiB uint32
	// PuzzleSearchEvery is the wait before each round of the search for puzzles, the first included. Zero means 10 seconds.
	PuzzleSearchEvery time.Duration
	// Late, if set, is told how long after it was due each piece of work was done: a "clock" or a "bot".
	Late func(work string, by time.Duration)
}

// Service is the features of one replica, wired together. It keeps no state that matters, so any number can share a database.
type Service struct {
	api.Services

	db           *repository.DB
	log          *slog.Logger
	webhookTypes notify.Types
	background   []func(context.Context)
}

// NewService builds each feature after those that it needs. Without [Service.Run], it keeps no clocks and runs no jobs.
func NewService(db *repository.DB, cfg ServiceConfig) *Service {
	log, webhooks := cfg.Logger, cfg.WebhookTypes
	if cfg.Webhook != nil {
		webhooks = webhooks.OrDefault()
	}
	if cfg.Late == nil {
		cfg.Late = func(string, time.Duration) {}
	}
	db.Players.WebhookTypes = webhooks
	s := &Service{Services: api.Services{Database: db}, db: db, log: log, webhookTypes: webhooks}

	attendance := &tournament.Attendance{Store: db.Tournaments}
	auth := player.NewAuth(db.Players, attendance.Saw)
	hub := wake.New(wake.Config{Notify: db.Notify, Listen: db.Listen, Logger: log, Fingerprints: map[wake.Kind]wake.Fingerprints{
		wake.Game: db.Games.Fingerprints, wake.Inbox: db.Games.InboxFingerprints, wake.Token: auth.Revoked,
		wake.Review: db.Reviews.ReviewFingerprints, wake.Tournament: db.Tournaments.TournamentFingerprints,
		wake.People:   db.Delta.PeopleFingerprints,
		wake.Messages: db.Chat.LatestMessages,
	}})
	queue := jobs.New(db.Jobs, log)
	// Half of the cores; but enough that one slow read stops no other, and only a share of the default pool.
	largeReads := gate.New("reading the archive", min(max(2, runtime.GOMAXPROCS(0)/2), 6), 500)

	s.Presence = &presence.Tracker{Store: db.Presence, Hub: hub}
	s.Friends = &friend.Friends{Store: db.Friends, Hub: hub}
	s.Ratings = &rating.Ratings{Store: db.Ratings, Games: db.Games, Logger: log}
	s.Pushes = push.New(push.Config{
		Services: cfg.Push, Store: db.Push, Secrets: db.Secrets, Presence: db.Presence, Notices: db.Webhooks,
		Games: db.Games, Friends: db.Friends, Messages: db.Chat, Blocked: db.Players.Blocked, Queue: queue, Logger: log,
	})
	s.Games = play.New(play.Config{
		Store: db.Games, Hub: hub, Queue: queue, ShortestOutage: cfg.ShortestOutage, Late: cfg.Late, Logger: log,
		// This is all that follows from a game's ending, or from any other of its events.
		Hooks: []play.Hook{
			{Jobs: rating.JobsOf, AfterCommit: s.Ratings.RateNow},
			{Jobs: tournament.JobsOf},
			{Jobs: explorer.JobsOf},
			{Jobs: webhooks.GameJobs},
			s.Pushes.Hook(),
		},
	})
	s.Lobby = play.NewLobby(s.Games, db.Games, db.Players, db.Buckets)
	s.Chat = &chat.Chat{
		Store: db.Chat, AllFriends: db.Friends.AllFriends, Games: s.Games, Policy: cmp.Or(cfg.Chat, chat.Friends),
		Hooks: []chat.Hook{push.MessageJobs},
	}
	s.Follow = &play.Feeds{Games: s.Games, Auth: auth, LargeReads: largeReads}
	s.Syncs = &delta.Syncs{Store: db.Delta, Messages: db.Chat, Games: s.Games, Tournaments: db.Tournaments, Friends: db.Friends, Auth: auth, LargeReads: largeReads}
	s.Archive = archive.New(archive.Config{Store: db.Archive, Games: s.Games, Auth: auth, LargeReads: largeReads, Logger: log})
	s.Explorer = &explorer.Explorer{Store: db.Explorer, Source: db.Games, Logger: log}
	s.Reviews = &review.Reviews{Store: db.Reviews, Games: s.Games, Auth: auth, LargeReads: largeReads}
	s.Puzzles = puzzle.New(db.Puzzles, db.Games, log)
	s.Tournaments = tournament.NewTournaments(tournament.Config{
		Store: db.Tournaments, Games: s.Games, Auth: auth, Attendance: attendance, LargeReads: largeReads, WebhookTypes: webhooks,
	})
	s.Players = player.NewPlayers(player.Config{
		Auth: auth, Issuers: cfg.Issuers, ForgetNames: s.Games.ForgetNames, HashMemoryKiB: cfg.HashMemoryKiB,
		Apple: cfg.Apple, Mail: cfg.Mail, Buckets: db.Buckets, Queue: queue, Logger: log,
		Withdraw: func(ctx context.Context, id uuid.UUID) error {
			if err := s.Tournaments.Withdraw(ctx, id); err != nil { // first, or the end of a game could pair them again
				return err
			}
			return s.Lobby.Withdraw(ctx, id)
		},
	})
	s.Moderation = &moderation.Moderation{Store: db.Moderation, Messages: db.Chat, Players: s.Players, Games: s.Games}
	s.Admin = &moderation.Admin{
		Store: db.Moderation, Messages: db.Chat, Players: s.Players, Games: s.Games, Archive: s.Archive, Ratings: s.Ratings,
		Tournaments: s.Tournaments, Logger: log, Source: "api",
	}

	s.addBackgroundWork(cfg.Webhook, cmp.Or(cfg.PuzzleSearchEvery, 10*time.Second))
	return s
}
