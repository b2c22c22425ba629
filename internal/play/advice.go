package play

import (
	"context"
	"errors"
	"slices"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/game"
)

// ErrInRatedGame keeps a player from asking the bots what to play in a rated game.
var ErrInRatedGame = fault.New(fault.InRatedGame,
	"That would have the bots advise you on the position of a rated game that you are playing. Ask again once it has moved on or ended.")

// ActiveRated returns the rated games that a player is playing.
func (p *Games) ActiveRated(ctx context.Context, player uuid.UUID) ([]*game.Game, error) {
	games, err := p.Store.UnfinishedGames(ctx, player)
	if _, damaged := errors.AsType[game.DamageError](err); damaged {
		err = nil // nobody can move in a damaged game
	}
	return slices.DeleteFunc(games, func(g *game.Game) bool { return !g.Rated || g.Status != game.Active }), err
}

// AllowAdvice returns [ErrInRatedGame] for the position of one of the player's active rated games, however it is rotated or reflected.
func (p *Games) AllowAdvice(ctx context.Context, player uuid.UUID, position engine.Position) error {
	games, err := p.ActiveRated(ctx, player)
	if game.PositionsOf(games).Has(position) {
		return ErrInRatedGame
	}
	return err
}
