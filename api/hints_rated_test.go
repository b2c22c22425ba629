package api_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

// ratedMiddleGame returns a rated game of two that is past its opening.
func ratedMiddleGame(players ...*apitest.Player) client.Game {
	game := openRated("two", players...)
	for range 8 {
		p := players[*game.Turn]
		legal := p.LegalMoves(game.ID)
		game = p.Play(game.ID, legal.NextPly, legal.Moves[len(legal.Moves)/2].Path...).Game
	}
	return game
}

// reflectPosition swaps left and right, by reversing each row of the star.
func reflectPosition(position string) string {
	holes := []byte(position)
	rest := holes
	for _, length := range []int{1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1} {
		slices.Reverse(rest[:length])
		rest = rest[length:]
	}
	return string(holes)
}

// turnPositionOver turns the board of a game of two through half a circle.
func turnPositionOver(position string) string {
	holes := []byte(strings.NewReplacer("0", "3", "3", "0").Replace(position))
	slices.Reverse(holes)
	return string(holes)
}

func TestAPlayerGetsNoHintForThePositionOfTheirActiveRatedGameHoweverItIsTurned(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	ada, bo, cy := srv.Player("Ada"), srv.Player("Bo"), srv.Player("Cy")
	game := ratedMiddleGame(ada, bo)
	ask := func(p *apitest.Player, position string) apitest.Reply {
		return p.Post(hintPath, client.HintQuery{Position: position, Level: new(1)})
	}
	for _, position := range []string{
		game.Position, reflectPosition(game.Position), turnPositionOver(game.Position), reflectPosition(turnPositionOver(game.Position)),
	} {
		ask(ada, position).Problem(409, "in_rated_game")
		ask(bo, position).Problem(409, "in_rated_game")
		ask(cy, position).Want(200)
	}
	ask(ada, ada.StartGame(hourATurn, cy).Position).Want(200)

	bo.Resign(game.ID)
	ask(ada, game.Position).Want(200)
}

func TestAPlayerCannotHaveABotPlayOrReviewThePositionOfTheirActiveRatedGame(t *testing.T) {
	t.Parallel()
	srv := apitest.Start(t)
	players := []*apitest.Player{srv.Player("Ada"), srv.Player("Bo")}
	ada, game := players[0], ratedMiddleGame(players...)

	fromHere := fmt.Sprintf(`{"start_position": %q, "seats": [{"kind": "bot"}, {"kind": "me"}]}`, game.Position)
	ada.Post("/v1/games", fromHere).Problem(409, "in_rated_game")

	ada.Post(gamePath(game.ID, "/review"), nil).Problem(409, "game_not_over")
	copied := ada.CreateGame(fmt.Sprintf(`{"first_seat": %d, "seats": [{"kind": "me"}, {"kind": "me"}]}`, *game.Turn))
	for _, e := range ada.Events(game.ID) {
		if e.Move != nil {
			ada.Play(copied.ID, e.Move.Ply, e.Move.Path...)
		}
	}
	ada.PlayAny(copied.ID)
	ada.Post(gamePath(copied.ID, "/resign"), `{"seat": 0}`).Want(200)
	ada.Post(gamePath(copied.ID, "/review"), nil).Problem(409, "in_rated_game")

	ada.Resign(game.ID)
	openRated("two", players...) // whose position is the start of every game
	ada.Post(gamePath(copied.ID, "/review"), nil).Want(200)
	ada.Post("/v1/games", fromHere).Want(201)
	ada.CreateGame(botFirst(1))
}
