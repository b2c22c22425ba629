package play

import (
	"context"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/platform/stack"
	"github.com/sternhalma/sternhalma/internal/platform/wake"
	"github.com/sternhalma/sternhalma/internal/player"
)

// largeInbox is the number of games from which reading an inbox is a large read.
const largeInbox = 20

// Inbox is a player's unfinished games, each in one list, newest first. Their polls share it: do not change it.
type Inbox struct {
	YourTurn, Waiting, Invitations []*game.Game

	fingerprint int64
	renderings  sync.Map
}

// Rendering is an inbox as a reply.
type Rendering struct {
	Body []byte
	ETag string
}

// Render calls render once for each key, and gives the result to all the polls that share the inbox.
func (i *Inbox) Render(key uuid.UUID, render func() Rendering) Rendering {
	once, _ := i.renderings.LoadOrStore(key, sync.OnceValue(render))
	return once.(func() Rendering)()
}

// Inbox offers the caller's inbox to accept: now, and then whenever it may have changed. It returns once accept
// has taken one, or wait has passed. It holds no database connection while it waits.
func (f *Feeds) Inbox(ctx context.Context, c player.Caller, wait time.Duration, accept func(*Inbox) bool) error {
	watch := f.Games.Hub.WatchWith(wake.Inbox, c.ID, c.TokenID)
	defer watch.Close()
	waiting, cancel := context.WithTimeout(ctx, wait)
	defer cancel()

	var (
		fingerprint int64
		accepted    bool
	)
	offer := func() error {
		inbox, err := f.inboxes.Do(c.ID, func() (*Inbox, error) { return f.readInbox(context.WithoutCancel(ctx), c.ID) })
		if err == nil {
			fingerprint, accepted = inbox.fingerprint, accept(inbox)
		}
		return err
	}
	for {
		if err := stack.Borrow(offer); err != nil || accepted || !watch.Wait(waiting, fingerprint) {
			return err
		}
		if err := stack.Borrow(func() error { return f.Auth.Recheck(ctx, c) }); err != nil {
			return err
		}
	}
}

func (f *Feeds) readInbox(ctx context.Context, player uuid.UUID) (*Inbox, error) {
	// The fingerprint is read first. If it is then older than the inbox, the worst outcome is one needless wake-up.
	fingerprint, size, err := f.Games.Store.InboxFingerprint(ctx, player)
	if err != nil || size == 0 {
		return &Inbox{}, err
	}
	if size >= largeInbox {
		if err := f.LargeReads.Enter(ctx); err != nil {
			return nil, err
		}
		defer f.LargeReads.Leave()
	}
	games, err := f.Games.Store.UnfinishedGames(ctx, player)
	inbox := &Inbox{fingerprint: fingerprint}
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
	return inbox, game.SkipDamaged(ctx, f.Games.Logger, err)
}
