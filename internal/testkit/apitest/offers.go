//nolint:bodyclose // Player.Read closes each body
package apitest

import (
	"context"
	"net/http"

	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
)

// CallOff aborts a game that is not yet under way.
func (p *Player) CallOff(id string) client.Game {
	p.tb.Helper()
	return JSON[client.Game](p.Read(p.API.AbortGame(context.Background(), id)), http.StatusOK)
}

// Offer makes an offer for the player's only seat, at the game's version.
func (p *Player) Offer(game client.Game, kind string) client.Game {
	p.tb.Helper()
	return JSON[client.Game](p.Read(p.API.MakeOffer(context.Background(), game.ID, client.NewOffer{Kind: kind, Version: game.Version})), http.StatusOK)
}

// Accept accepts the offer that the game shows.
func (p *Player) Accept(game client.Game) client.Game {
	p.tb.Helper()
	require.NotNil(p.tb, game.Offer, "no offer is open")
	return JSON[client.Game](p.Read(p.API.AcceptOffer(context.Background(), game.ID, game.Offer.ID)), http.StatusOK)
}

// Decline declines the offer that the game shows, or withdraws it.
func (p *Player) Decline(game client.Game) client.Game {
	p.tb.Helper()
	require.NotNil(p.tb, game.Offer, "no offer is open")
	return JSON[client.Game](p.Read(p.API.CloseOffer(context.Background(), game.ID, game.Offer.ID)), http.StatusOK)
}
