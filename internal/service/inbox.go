package service

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/wake"
)

// Inbox is a player's unfinished games, each in one list, newest first.
type Inbox struct {
	YourTurn, Waiting, Invitations []*match.Game
}

// WatchInbox offers the caller's inbox to accept: now, and then whenever it may have changed. It returns once accept
// has taken one, or wait has passed. It holds no database connection while it waits.
func (s *Service) WatchInbox(ctx context.Context, c Caller, wait time.Duration, accept func(Inbox) bool) error {
	watch := s.hub.Watch(wake.Inbox, c.ID)
	defer watch.Close()
	patience, cancel := context.WithTimeout(ctx, wait)
	defer cancel()

	for {
		// The mark is read first. If it is then older than the inbox, the worst outcome is one needless wake-up.
		marks, err := s.store.InboxMarks(ctx, []uuid.UUID{c.ID})
		if err != nil {
			return err
		}
		games, err := s.store.UnfinishedGames(ctx, c.ID)
		if err != nil || accept(sortInbox(c.ID, games)) || !watch.Wait(patience, marks[c.ID]) {
			return err
		}
		if err := s.reauthenticate(ctx, c); err != nil {
			return err
		}
	}
}

func sortInbox(player uuid.UUID, games []*match.Game) (inbox Inbox) {
	for _, g := range games {
		switch {
		case g.IsTurnOf(player):
			inbox.YourTurn = append(inbox.YourTurn, g)
		case len(g.InvitationsOf(player)) > 0:
			inbox.Invitations = append(inbox.Invitations, g)
		default:
			inbox.Waiting = append(inbox.Waiting, g)
		}
	}
	return inbox
}
