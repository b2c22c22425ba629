package service

import (
	"bytes"
	"context"
	"errors"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/repository"
)

// Key is a request's Idempotency-Key. The zero Key means that it had none.
type Key struct {
	Operation   string
	Value       string
	RequestHash []byte
}

// once saves the game that decide returns, together with the key. If the caller has used the key before, it returns
// the game from that time instead. Of two such requests at once, one loses the race and then finds the other's game.
func (s *Service) once(ctx context.Context, c Caller, key Key, decide func() (*match.Game, error)) (*match.Game, error) {
	return untilSettled(func() (*match.Game, error) {
		if g, err := s.recall(ctx, c, key); !errors.Is(err, repository.ErrNotFound) {
			return g, err
		}
		g, err := decide()
		if err != nil {
			return nil, err
		}
		w := repository.Write{Games: []*match.Game{g}}
		if key.Value != "" {
			w.Receipt = &repository.Receipt{
				PlayerID: c.ID, Operation: key.Operation, Key: key.Value, RequestHash: key.RequestHash, GameID: g.ID,
			}
		}
		return g, s.save(ctx, w)
	})
}

// recall returns the game that a key led to, or repository.ErrNotFound.
func (s *Service) recall(ctx context.Context, c Caller, key Key) (*match.Game, error) {
	if key.Value == "" {
		return nil, repository.ErrNotFound
	}
	receipt, err := s.store.Receipt(ctx, c.ID, key.Operation, key.Value)
	if err != nil {
		return nil, err
	}
	if !bytes.Equal(receipt.RequestHash, key.RequestHash) {
		return nil, fault.BadField("Idempotency-Key", fault.Duplicate, "this key was used with another body; send that body, or a new key")
	}
	return s.load(ctx, receipt.GameID)
}
