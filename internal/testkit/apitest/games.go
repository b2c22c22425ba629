//nolint:bodyclose // Player.Read closes each body
package apitest

import (
	"context"
	"net/http"

	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
)

// CreateGame creates a game from a body such as [Player.Do] takes.
func (p *Player) CreateGame(body any) client.Game {
	p.tb.Helper()
	return JSON[client.Game](p.Post("/v1/games", body), http.StatusCreated)
}

// StartGame creates a game and has the others join it in order, which must start it.
func (p *Player) StartGame(body any, others ...*Player) client.Game {
	p.tb.Helper()
	game := p.CreateGame(body)
	join := client.Join{JoinCode: game.JoinCode}
	for _, other := range others {
		game = other.In(p.tb).Join(game.ID, join)
	}
	require.Equal(p.tb, "active", game.Status)
	return game
}

// Join takes a seat, with a body such as [Player.Do] takes.
func (p *Player) Join(id string, body any) client.Game {
	p.tb.Helper()
	return JSON[client.Game](p.Post("/v1/games/"+id+"/join", body), http.StatusOK)
}

// Leave leaves a game that has not started.
func (p *Player) Leave(id string) client.Game {
	p.tb.Helper()
	return JSON[client.Game](p.Read(p.API.LeaveGame(context.Background(), id)), http.StatusOK)
}

// Resign resigns the player's only seat.
func (p *Player) Resign(id string) client.Game {
	p.tb.Helper()
	return JSON[client.Game](p.Read(p.API.ResignGame(context.Background(), id, client.Resignation{})), http.StatusOK)
}

// Game gets a game.
func (p *Player) Game(id string) client.Game {
	p.tb.Helper()
	return JSON[client.Game](p.Read(p.API.GetGame(context.Background(), id, nil)), http.StatusOK)
}

// LegalMoves lists the moves of the seat whose turn it is.
func (p *Player) LegalMoves(id string) client.LegalMoves {
	p.tb.Helper()
	return JSON[client.LegalMoves](p.Read(p.API.ListLegalMoves(context.Background(), id, nil)), http.StatusOK)
}

// Play plays a new move along a path.
func (p *Player) Play(id string, ply int, path ...string) client.PlayedMove {
	p.tb.Helper()
	move := client.NewMove{Path: &path, Ply: &ply}
	return JSON[client.PlayedMove](p.Read(p.API.PlayMove(context.Background(), id, move)), http.StatusCreated)
}

// PlayAny plays the first legal move.
func (p *Player) PlayAny(id string) client.PlayedMove {
	p.tb.Helper()
	legal := p.LegalMoves(id)
	require.NotEmpty(p.tb, legal.Moves, "the game is not active")
	return p.Play(id, legal.NextPly, legal.Moves[0].Path...)
}

// Events returns all of a game's events, and requires them to be numbered from 1 to its version without a gap.
func (p *Player) Events(id string) (events []client.Event) {
	p.tb.Helper()
	for {
		params := &client.ListEventsParams{After: new(len(events))}
		page := JSON[client.EventPage](p.Read(p.API.ListEvents(context.Background(), id, params)), http.StatusOK)
		for _, e := range page.Events {
			events = append(events, e)
			require.Len(p.tb, events, e.Version, "events have a gap or a repeat")
		}
		if !page.HasMore {
			require.Len(p.tb, events, page.Game.Version, "events stop short of the game's version")
			return events
		}
		require.NotEmpty(p.tb, page.Events, "has_more on an empty page")
	}
}

// EventTypes returns the type of each of a game's events.
func (p *Player) EventTypes(id string) (types []string) {
	p.tb.Helper()
	for _, e := range p.Events(id) {
		types = append(types, e.Type)
	}
	return types
}
