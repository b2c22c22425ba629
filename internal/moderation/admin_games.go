package moderation

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/chat"
	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/game"
)

// maxMessagesShown is all that six players can send in a game.
const maxMessagesShown = 3000

// GameFile is all that an operator sees of a game. It has messages only if a report names it.
type GameFile struct {
	Game     *game.Game
	Reported bool
	Messages []chat.Message
}

// Game returns a game, and logs that. It refuses a private one that no report names.
func (a *Admin) Game(ctx context.Context, id uuid.UUID) (f GameFile, err error) {
	if f.Game, err = a.Games.Load(ctx, id); err != nil {
		return f, err
	}
	switch f.Reported, err = a.Store.IsReported(ctx, id); {
	case err != nil:
	case f.Reported:
		f.Messages, err = a.Messages.MessagesIn(ctx, id, maxMessagesShown)
	case f.Game.Visibility == game.Private:
		err = fault.New(fault.NotReported, "This game is private, and no report names it. It opens once one of its players reports it.")
	}
	if err != nil {
		return f, err
	}
	return f, a.log(ctx, id, "view_game")
}

// Hide takes a game out of public lists and the explorer, or puts it back. Rematches copy a game's labels and name it,
// so it does the same to the whole series.
func (a *Admin) Hide(ctx context.Context, id uuid.UUID, hidden bool) (*game.Game, error) {
	ctx = context.WithoutCancel(ctx) // hanging up must not leave it half done
	asked, err := a.hideOne(ctx, id, hidden)
	for g := asked; err == nil && g.RematchID != uuid.Nil; {
		g, err = a.hideOne(ctx, g.RematchID, hidden)
	}
	for g := asked; err == nil && g.RematchOfID != uuid.Nil; {
		g, err = a.hideOne(ctx, g.RematchOfID, hidden)
	}
	if err != nil {
		return nil, err
	}
	return asked, a.log(ctx, id, either(hidden, "hide", "unhide"))
}

func (a *Admin) hideOne(ctx context.Context, id uuid.UUID, hidden bool) (*game.Game, error) {
	g, err := a.Games.Update(ctx, id, func(g *game.Game, _ time.Time) error {
		g.Hide(hidden)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return g, a.Ratings.Relist(ctx, g)
}
