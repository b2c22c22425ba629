// Package friend keeps each player's friends, and their requests to be friends.
package friend

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/platform/paging"
	"github.com/sternhalma/sternhalma/internal/platform/storage"
	"github.com/sternhalma/sternhalma/internal/platform/wake"
	"github.com/sternhalma/sternhalma/internal/player"
)

// State is what another player is to the owner of a list. It is empty for one who is not in it.
type State string

// The states.
const (
	Sent     State = "sent"
	Received State = "received"
	Mutual   State = "friends"
)

// Friend is a row of a player's list.
type Friend struct {
	Player    game.Player
	State     State
	ChangedAt time.Time
	Online    bool
	// Hash covers the player and the state. That of a list is the XOR of its rows'.
	Hash int64
}

// Pair is how two players stand, while both are locked.
type Pair struct {
	Caller, Other player.Account
	Mine, Theirs  State
	// Blocks is set if the caller blocks the other, and Blocked if the other blocks the caller.
	Blocks, Blocked bool
	// Listed counts the caller's friends and sent requests, and Pending the requests that await the other's answer.
	Listed, Pending int
	// Recent has the requests of the last [RequestPeriod] that are from the caller or to the other, oldest first.
	Recent []Request
}

// Request is a request that was made, whatever became of it.
type Request struct {
	From, To uuid.UUID
	At       time.Time
}

// Change gives the new state in each list. An empty one leaves that list alone.
type Change struct{ Mine, Theirs State }

// Store keeps the lists. Package repository documents its methods.
type Store interface {
	Now() time.Time
	Add(ctx context.Context, player, other uuid.UUID, decide func(Pair) (Change, error)) error
	Remove(ctx context.Context, player, other uuid.UUID) (removed bool, err error)
	Friend(ctx context.Context, player, other uuid.UUID) (Friend, error)
	Friends(ctx context.Context, player uuid.UUID, after paging.Cursor, limit int) ([]Friend, error)
}

// Friends changes and reads players' lists. Set every field.
type Friends struct {
	Store Store
	Hub   *wake.Hub
}

// Add asks a player to be the caller's friend, or accepts if they have asked.
func (f *Friends) Add(ctx context.Context, c player.Caller, id uuid.UUID) (added Friend, _ error) {
	if id == c.ID {
		return Friend{}, fault.BadField("player_id", fault.Conflict, "this is you; give another player's id")
	}
	var change Change
	err := f.Store.Add(ctx, c.ID, id, func(p Pair) (_ Change, err error) {
		change, err = p.add(f.Store.Now())
		added = Friend{Player: p.Other.Player, State: cmp.Or(change.Mine, p.Mine)}
		return change, err
	})
	if errors.Is(err, storage.ErrNotFound) {
		return Friend{}, player.ErrNoPlayer
	} else if err != nil {
		return Friend{}, err
	}
	if change.Mine != "" {
		f.Hub.Announce(c.ID)
	}
	if change.Theirs != "" {
		f.Hub.Announce(id)
	}
	if added.State == Mutual {
		if listed, err := f.Store.Friend(ctx, c.ID, id); !errors.Is(err, storage.ErrNotFound) { // for whether they are online
			return listed, err
		}
	}
	return added, nil
}

// add checks a request from someone who is blocked like any other, so that no answer tells them of the block.
func (p Pair) add(now time.Time) (Change, error) {
	switch err := p.Caller.Refusal(); {
	case err != nil:
		return Change{}, err
	case p.Other.Deleted || p.Other.Banned:
		return Change{}, player.ErrNoPlayer
	case p.Blocks:
		return Change{}, fault.New(fault.Forbidden, "You block this player. Unblock them first.")
	case p.Mine == Sent || p.Mine == Mutual:
		return Change{}, nil
	case p.Listed >= maxListed:
		return Change{}, fault.New(fault.TooManyFriends, "You have %d friends and sent requests, which is the limit. Remove one first.", maxListed)
	case p.Theirs == Sent:
		return Change{Mine: Mutual, Theirs: Mutual}, nil
	}
	if err := p.admitRequest(now); err != nil {
		return Change{}, err
	}
	if p.Blocked {
		return Change{Mine: Sent}, nil
	}
	return Change{Mine: Sent, Theirs: Received}, nil
}

// Remove ends a friendship of the caller's, or withdraws or declines a request.
func (f *Friends) Remove(ctx context.Context, c player.Caller, id uuid.UUID) error {
	removed, err := f.Store.Remove(ctx, c.ID, id)
	if removed {
		f.Hub.Announce(c.ID, id)
	}
	return err
}

// List returns a page of the caller's friends and requests, latest first.
func (f *Friends) List(ctx context.Context, c player.Caller, after paging.Cursor, limit int) (paging.Page[Friend], error) {
	friends, err := f.Store.Friends(ctx, c.ID, after, limit+1)
	return paging.Cut(friends, limit), err
}
