package play

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/platform/coalesce"
	"github.com/sternhalma/sternhalma/internal/platform/gate"
	"github.com/sternhalma/sternhalma/internal/platform/ratelimit"
	"github.com/sternhalma/sternhalma/internal/platform/storage"
	"github.com/sternhalma/sternhalma/internal/player"
	"github.com/sternhalma/sternhalma/internal/room"
)

// PlayerStore is what the lobby reads about players.
type PlayerStore interface {
	Account(ctx context.Context, id uuid.UUID) (player.Account, error)
	Blocked(ctx context.Context, player uuid.UUID, others []uuid.UUID) (bool, error)
}

// Lobby gets players into games and out again: creating, joining, leaving, rematches and matchmaking.
type Lobby struct {
	games       *Games
	store       LobbyStore
	players     PlayerStore
	buckets     ratelimit.Store
	matchmaking *gate.Keyed[string] // by settings
	seekers     coalesce.Batches[string, *seeker, match]
}

// NewLobby returns a lobby.
func NewLobby(games *Games, store LobbyStore, players PlayerStore, buckets ratelimit.Store) *Lobby {
	return &Lobby{
		games: games, store: store, players: players, buckets: buckets,
		matchmaking: gate.NewKeyed[string]("matching players", maxMatchmakingBatch, maxMatchmakingQueue),
	}
}

func tossCoin() game.Coin { return game.Coin(rand.Uint32()) } //nolint:gosec // the runtime seeds it, and uses ChaCha8

// Create opens a game. Of an invited player, the plan needs only the id.
func (l *Lobby) Create(ctx context.Context, c player.Caller, plan game.Plan, key Key) (*game.Game, error) {
	return l.games.Once(ctx, c, key, func() (*game.Game, error) {
		if err := l.findInvited(ctx, plan.Seats); err != nil {
			return nil, err
		}
		g, err := l.newGame(ctx, c, plan)
		if err == nil && g.Start != g.Rules.Layout.Start() { // a bot's first move from there would be a hint
			err = l.games.AllowAdvice(ctx, c.ID, g.Start)
		}
		return g, err
	})
}

func (l *Lobby) newGame(ctx context.Context, c player.Caller, plan game.Plan) (*game.Game, error) {
	g, err := game.New(uuid.New(), c.ID, plan, tossCoin(), l.games.Store.Now())
	if err == nil && g.Visibility == game.Private {
		g.SetCodes(player.HashJoinCode(g.ID, c.Secret.JoinCode(g.ID, 0)), room.New(ctx))
	}
	return g, err
}

func (l *Lobby) findInvited(ctx context.Context, seats []game.Seat) error {
	for i, seat := range seats {
		if !seat.Invited {
			continue
		}
		p, err := l.players.Account(ctx, seat.Player.ID)
		if errors.Is(err, storage.ErrNotFound) || p.Deleted {
			return fault.BadField(fmt.Sprintf("seats[%d].player_id", i), fault.UnknownValue, "there is no such player; GET /v1/players?username= finds an id")
		} else if err != nil {
			return err
		}
		seats[i].Player = &p.Player
	}
	return nil
}

// JoinRequest is a request for a seat.
type JoinRequest struct {
	Seat    engine.Seat // NoSeat for any
	Colors  []game.Color
	Code    string
	HoldFor time.Duration
}

func (j JoinRequest) by(c player.Caller) game.Join {
	return game.Join{Player: c.Player, Seat: j.Seat, Colors: j.Colors, Coin: tossCoin(), HoldFor: j.HoldFor}
}

// Join seats the caller.
func (l *Lobby) Join(ctx context.Context, c player.Caller, id uuid.UUID, j JoinRequest) (*game.Game, error) {
	return l.games.Update(ctx, id, func(g *game.Game, now time.Time) error {
		if !g.VisibleTo(c.ID) && !player.Opens(j.Code, g) {
			return ErrNoGame
		}
		return g.Join(j.by(c), now)
	})
}

// Leave takes the caller out of a game that has not started, or out of the way of one that goes on without them.
func (l *Lobby) Leave(ctx context.Context, c player.Caller, id uuid.UUID) (*game.Game, error) {
	g, err := l.games.UpdateFor(ctx, c, id, func(g *game.Game, now time.Time) error { return g.Leave(c.ID, now) })
	if err != nil || g.Status != game.Active {
		return g, err
	}
	defer l.games.Hub.Announce(c.ID) // their inbox changes, though no game does
	return g, l.games.Store.LeaveGame(ctx, c.ID, id)
}

// Withdraw takes a player out of all their games, by leaving or resigning.
func (l *Lobby) Withdraw(ctx context.Context, player uuid.UUID) error {
	games, err := l.games.Store.UnfinishedGames(ctx, player)
	damage, damaged := errors.AsType[game.DamageError](err)
	if err != nil && !damaged {
		return err
	}
	for id := range damage { // which cannot be resigned
		if err := l.games.Store.LeaveGame(ctx, player, id); err != nil {
			return err
		}
	}
	for _, g := range games {
		if _, err := l.games.Update(ctx, g.ID, func(g *game.Game, now time.Time) error { return g.Withdraw(player, now) }); err != nil {
			return err
		}
	}
	return nil
}
