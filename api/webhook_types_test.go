package api_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/notify"
	"github.com/sternhalma/sternhalma/internal/server"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func withWebhookTypes(t *testing.T, names ...string) apitest.Option {
	t.Helper()
	types, err := notify.ParseTypes(names)
	require.NoError(t, err)
	return func(cfg *server.Config) { cfg.Service.WebhookTypes = types }
}

func TestChosenWebhooksTellOfDeclinesAbortsAndOffers(t *testing.T) {
	t.Parallel()
	r := newReceiver(t)
	srv := apitest.Start(t, r.configure, withWebhookTypes(t, "aborted", "declined", "offer"))
	ada, bo, cy := srv.Player("Ada"), srv.Player("Bo"), srv.Player("Cy")
	names := map[string]string{ada.ID: "Ada", bo.ID: "Bo", cy.ID: "Cy"}
	expect := func(want ...string) (all []client.Webhook) {
		t.Helper()
		var got []string
		all = r.drain(srv.DB)
		for _, w := range all {
			text := fmt.Sprintf("%s to %s in seat %d", w.Type, names[w.Data.PlayerID], w.Data.Seat)
			if w.Data.Actor != nil {
				text += " by " + w.Data.Actor.Name
			}
			if w.Data.Reason != nil {
				text += ": " + *w.Data.Reason
			}
			got = append(got, text)
		}
		require.ElementsMatch(t, want, got)
		return all
	}

	plan := inviting(bo, cy)
	plan["on_decline"] = "open"
	id := ada.CreateGame(plan).ID
	bo.Leave(id)
	expect("declined to Ada in seat 0 by Bo")
	bo.Leave(bo.Join(id, nil).ID)
	importTwoMoves(ada)
	expect()
	ada.Leave(id)
	expect("aborted to Ada in seat 0 by Ada: creator_left", "aborted to Cy in seat 2 by Ada: creator_left")

	bo.Leave(ada.CreateGame(`{"on_decline": "abort", "seats": [{"kind": "open"}, {"kind": "invite", "player_id": "` + bo.ID + `"}]}`).ID)
	expect("declined to Ada in seat -1 by Bo", "aborted to Ada in seat -1 by Bo: declined", "aborted to Bo in seat 1 by Bo: declined")

	id = holding(ada, time.Hour).ID
	letHoldsAge(srv.DB, id, time.Hour)
	awaitStatus(t, srv.DB, id, "aborted")
	expect("aborted to Ada in seat 0: expired")

	game := cy.Resign(afterOneRound(`{"players": 3, "first_seat": 0}`, ada, bo, cy).ID)
	game = apitest.JSON[client.Game](bo.Post(gamePath(game.ID, "/offers"), map[string]any{"kind": "draw", "version": game.Version}), 200)
	offer := expect("offer to Ada in seat 0 by Bo")[0].Data
	assert.Equal(t, []any{game.ID, game.Offer.ID, "draw"}, []any{offer.GameID, *offer.OfferID, *offer.OfferKind})
	ada.Post(gamePath(game.ID, fmt.Sprintf("/offers/%d/accept", game.Offer.ID)), nil).Want(200)
	expect()
}

func TestChosenWebhooksTellOfRevokedTokensAndDeletedPlayers(t *testing.T) {
	t.Parallel()
	r := newReceiver(t)
	srv := apitest.Start(t, r.configure, withWebhookTypes(t, "all"))
	ada := signUp(srv, "ada")
	expect := func(kind string, token *string) {
		t.Helper()
		r.drain(srv.DB)
		require.Len(t, r.accounts, 1)
		for id, w := range r.accounts {
			assert.Equal(t, kind, w.Type)
			assert.Equal(t, client.AccountWebhookData{PlayerID: ada.ID, TokenID: token}, w.Data)
			delete(r.accounts, id)
		}
	}

	oldest := tokensOf(ada)[0].ID
	srv.DB.Exec(`INSERT INTO tokens (id, player_id, hash, created_at)
		SELECT md5(n::text)::uuid, $1, sha256(n::text::bytea), now() FROM generate_series(2, 1000) n`, ada.ID)
	ada = signIn(srv, "ada", "Tablet")
	expect("token_revoked", &oldest)

	other := tokensOf(ada)[1].ID
	revoke(ada, other).Want(204)
	revoke(ada, other).Want(404)
	expect("token_revoked", &other)

	deleteMe(ada).Want(204)
	expect("player_deleted", nil)
}

func TestTheFurtherWebhooksAreNotSentByDefault(t *testing.T) {
	t.Parallel()
	r := newReceiver(t)
	srv := apitest.Start(t, r.configure)
	ada, bo := srv.Player("Ada"), srv.Player("Bo")
	id := ada.CreateGame(inviting(bo)).ID
	assert.Len(t, r.drain(srv.DB), 1)
	bo.Leave(id)
	revoke(bo, "current").Want(204)
	deleteMe(ada).Want(204)
	assert.Empty(t, r.drain(srv.DB))
	assert.Empty(t, r.accounts)
}
