package server

import (
	"context"
	"sync"
	"time"

	"github.com/sternhalma/sternhalma/internal/notify"
	"github.com/sternhalma/sternhalma/internal/platform/due"
)

// addBackgroundWork lists all that a replica does without a request: its kinds of job, and its periodic tasks.
func (s *Service) addBackgroundWork(webhooks *notify.Sender, puzzleSearchEvery time.Duration) {
	db, queue := s.db, s.Games.Queue
	s.background = append(s.background, s.Games.Hub.Run, s.Games.Bots.Run, queue.Run)
	s.background = append(s.background, func(ctx context.Context) { s.Puzzles.Run(ctx, puzzleSearchEvery) })
	queue.Handle(
		s.Ratings.Jobs(), s.Tournaments.Jobs(), s.Explorer.IndexJobs(), s.Explorer.BackfillJobs(), s.Reviews.Jobs(),
		s.Players.DeletionJobs(), db.Players.SearchBackfillJobs(), s.Archive.BestsBackfillJobs(),
	)
	queue.Handle(s.Games.HolidayJobs())
	queue.Handle(s.Pushes.Jobs()...)

	s.every(250*time.Millisecond, "store who has come to their tournaments", s.Tournaments.Attendance.Flush)
	s.every(time.Second, "store who is online", s.Presence.Renew)
	s.every(time.Second, "pair rated players who wait", s.Lobby.PairWaiting)
	s.every(2*time.Second, "reach the database", db.Ping)
	s.every(time.Second, "find the turns to push", s.Pushes.Sweep)
	s.every(10*time.Second, "store the use of tokens", s.Players.StoreTokenUse)
	s.every(10*time.Second, "check the database's standbys", s.watchStandbys())
	s.every(time.Minute, "prune idempotency keys", db.Games.PruneIdempotencyRecords)
	s.every(time.Hour, "forget who was online", db.Presence.Prune)
	s.every(time.Hour, "forget old requests to be friends", db.Friends.PruneRequests)
	s.every(time.Hour, "forget wrong passwords", db.Players.PruneGuesses)
	s.every(10*time.Minute, "forget mailed codes", db.Players.PruneCodes)
	s.every(time.Hour, "forget expired ID tokens", db.Players.PruneIDTokens)
	s.every(time.Hour, "forget full token buckets", db.Buckets.Prune)
	s.every(time.Hour, "forget deleted imports", db.Archive.PruneDeletedImports)
	s.every(time.Hour, "forget announced invitations", db.Webhooks.PruneAnnouncedInvitations)
	s.every(time.Hour, "prune the operators' log", db.Moderation.PruneActions)

	if s.Players.Mail != nil {
		queue.Handle(s.Players.MailJobs())
	}
	if s.Players.Apple != nil {
		queue.Handle(s.Players.AppleJobs()...)
	}
	if webhooks != nil {
		queue.Handle(notify.Webhooks(db.Webhooks, db.Presence, webhooks, s.log))
		s.every(time.Minute, "publish the types of webhook", s.publishWebhookTypes) // in case a replica without webhooks has started since
	}
}

func (s *Service) every(interval time.Duration, name string, do func(context.Context) error) {
	s.background = append(s.background, func(ctx context.Context) { due.Repeat(ctx, s.log, interval, name, do) })
}

// publishWebhookTypes stores the types that this replica sends, so that commands queue the same.
func (s *Service) publishWebhookTypes(ctx context.Context) error {
	return s.db.Webhooks.SetWebhookTypes(ctx, s.webhookTypes)
}

// watchStandbys returns a task that logs when a failover could begin to lose acknowledged moves, and when that ends.
func (s *Service) watchStandbys() func(context.Context) error {
	was := false
	return func(ctx context.Context) error {
		is, err := s.db.CommitsAsynchronously(ctx)
		if err != nil || is == was {
			return err
		}
		if was = is; is {
			s.log.WarnContext(ctx, "the database has standbys but commits without them, so a failover can lose acknowledged moves; "+
				"set synchronous_standby_names, and leave synchronous_commit on")
		} else {
			s.log.InfoContext(ctx, "the database no longer commits ahead of its standbys")
		}
		return nil
	}
}

// Run does the background work until its context ends. Clocks stop sooner, with serving.
func (s *Service) Run(ctx, serving context.Context) {
	var wg sync.WaitGroup
	wg.Go(func() { s.Games.KeepClocks(serving) })
	for _, run := range s.background {
		wg.Go(func() { run(ctx) })
	}
	wg.Wait()
}
