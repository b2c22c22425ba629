package repository

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/account"
	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/search"
	"github.com/sternhalma/sternhalma/internal/storage"
	"github.com/sternhalma/sternhalma/internal/webhook"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// This file keeps the names that version 1.0 exported. It does not grow: a new query is reached through [Store.Internal].

type released interface {
	Account(ctx context.Context, id uuid.UUID) (account.Account, error)
	AccountByUsername(ctx context.Context, username string) (account.Account, error)
	Bearer(ctx context.Context, secret account.Secret) (player match.Player, tokenID uuid.UUID, err error)
	ClaimBotTurns(ctx context.Context, thinking bool, limit int, lease time.Duration) ([]uuid.UUID, error)
	ClaimDeadlines(ctx context.Context, limit int, lease time.Duration) ([]uuid.UUID, error)
	Close()
	ConnectionsInUse() int
	CountGames(ctx context.Context) (int, error)
	CreateAccount(ctx context.Context, a account.Account, t account.Token, secret account.Secret) error
	CreateToken(ctx context.Context, a account.Account, t account.Token, secret account.Secret) error
	DeleteAccount(ctx context.Context, id uuid.UUID) error
	DeleteToken(ctx context.Context, player, id uuid.UUID) error
	Events(ctx context.Context, game uuid.UUID, after, through int) ([]match.Event, error)
	Game(ctx context.Context, id uuid.UUID) (*match.Game, error)
	GameIDs(ctx context.Context, after uuid.UUID, limit int) ([]uuid.UUID, error)
	InboxMarks(ctx context.Context, players []uuid.UUID) (map[uuid.UUID]int64, error)
	Leaderboard(ctx context.Context, after search.Place, limit int) ([]search.Standing, error)
	Listen(ctx context.Context, ready func(), receive func(payload string)) error
	ListenAt(directURL string) error
	Moves(ctx context.Context, game uuid.UUID, after, through int) ([]match.Move, error)
	MovesOf(ctx context.Context, games []*match.Game) ([][]match.Move, error)
	Notify(ctx context.Context, payload string) error
	Now() time.Time
	Ping(ctx context.Context) error
	Results(ctx context.Context, player uuid.UUID, publicOnly bool) ([]search.Results, error)
	SearchGames(ctx context.Context, q search.Query) ([]*match.Game, error)
	Standing(ctx context.Context, player uuid.UUID) (*search.Standing, error)
	Tokens(ctx context.Context, player uuid.UUID, after search.Cursor, limit int) ([]account.Token, error)
	UnfinishedGames(ctx context.Context, player uuid.UUID) ([]*match.Game, error)
	UpdateAccount(ctx context.Context, was, is account.Account) error
	WaitingMatch(ctx context.Context, settings match.Settings) (*match.Game, error)
}

// Write is everything that one command stores.
type Write struct {
	// Games are stored in order, each with its unsaved events.
	Games []*match.Game
	// Receipt, if set, is stored with them.
	Receipt *Receipt
	// Notices are queued for delivery as webhooks.
	Notices []match.Notice
}

// Receipt records which game a request with an Idempotency-Key led to.
type Receipt storage.IdempotencyRecord

// Save stores all of a write durably, or none of it. It returns ErrConflict if one of the games has changed since it
// was loaded, or the receipt's key has been used since. After any other error but a refusal, the outcome is unknown.
func (s *Store) Save(ctx context.Context, w Write) error {
	return s.set.Commit(ctx, storage.Commit{Games: w.Games, Jobs: webhook.Jobs(w.Notices), Idempotency: (*storage.IdempotencyRecord)(w.Receipt)})
}

// Receipt returns the receipt that is stored under a player's key for an operation, or ErrNotFound.
func (s *Store) Receipt(ctx context.Context, player uuid.UUID, operation, key string) (Receipt, error) {
	r, err := s.set.IdempotencyRecord(ctx, player, operation, key)
	return Receipt(r), err
}

// PruneReceipts deletes the receipts that are over 24 hours old.
func (s *Store) PruneReceipts(ctx context.Context) error { return s.set.PruneIdempotencyRecords(ctx) }

// GameMarks returns the version of each game.
func (s *Store) GameMarks(ctx context.Context, games []uuid.UUID) (map[uuid.UUID]int64, error) {
	return db.Numbers(ctx, &s.set.DB, `SELECT id, version FROM games WHERE id = ANY ($1)`, games)
}
