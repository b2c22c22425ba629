package play

import (
	"bytes"
	"context"
	"errors"

	"github.com/sternhalma/sternhalma/internal/account"
	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/storage"
)

// Key is a request's Idempotency-Key. The zero Key means that it had none.
type Key struct {
	Operation   string
	Value       string
	RequestHash []byte
}

// Once commits the game that decide returns, together with the key. If the caller has used the key before, it returns
// the game from that time instead. Of two such requests at once, one loses the race and then finds the other's game.
func (p *Games) Once(ctx context.Context, c account.Caller, key Key, decide func() (*match.Game, error)) (*match.Game, error) {
	return storage.RetryOnConflict(func() (*match.Game, error) {
		if g, err := p.recall(ctx, c, key); !errors.Is(err, storage.ErrNotFound) {
			return g, err
		}
		g, err := decide()
		if err != nil {
			return nil, err
		}
		if !g.Changed() && key.Value == "" { // a repeat, with nothing to commit
			return g, p.Store.Confirm(ctx, g.ID)
		}
		commit := storage.Commit{Games: []*match.Game{g}}
		if key.Value != "" {
			commit.Idempotency = &storage.IdempotencyRecord{
				PlayerID: c.ID, Operation: key.Operation, Key: key.Value, RequestHash: key.RequestHash, GameID: g.ID,
			}
		}
		return g, p.Commit(ctx, commit)
	})
}

// recall returns the game that a key led to, or storage.ErrNotFound.
func (p *Games) recall(ctx context.Context, c account.Caller, key Key) (*match.Game, error) {
	if key.Value == "" {
		return nil, storage.ErrNotFound
	}
	record, err := p.Store.IdempotencyRecord(ctx, c.ID, key.Operation, key.Value)
	if err != nil {
		return nil, err
	}
	if !bytes.Equal(record.RequestHash, key.RequestHash) {
		return nil, fault.BadField("Idempotency-Key", fault.Duplicate, "this key was used with another body; send that body, or a new key")
	}
	g, err := p.Load(ctx, record.GameID)
	if errors.Is(err, ErrNoGame) {
		return nil, storage.ErrConflict // on a cluster, the key can show a moment before its game
	} else if err != nil {
		return nil, err
	}
	return g, p.Store.Confirm(ctx, g.ID)
}
