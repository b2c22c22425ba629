package bench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"

	"github.com/sternhalma/sternhalma/engine"
)

// liveGame is a two-seat game on a server, with a copy in the engine so that choosing a move takes no request.
type liveGame struct {
	id      string
	tokens  [2]string // by seat
	version int       // of the latest move, or of the start
	board   engine.Game
	random  *rand.Rand
	moves   []engine.Move
}

// newPlayer creates a guest, and returns their token.
func newPlayer(c *conn) (string, error) {
	r, err := c.do(request{method: http.MethodPost, path: "/v1/players", body: `{"name":"Ada"}`}, http.StatusCreated)
	if err != nil {
		return "", err
	}
	var session struct{ Token string }
	err = json.Unmarshal(r.body, &session)
	return session.Token, err
}

// startGame starts a game in which seat 0 moves first. The same token twice makes it pass-and-play.
// The seed decides its moves.
func startGame(c *conn, tokens [2]string, seed int) (*liveGame, error) {
	return startGameWith(c, tokens, seed, "", engine.DefaultRules(engine.Two))
}

// startGameWith is startGame with further fields for the request, each after a comma, and the rules that they give.
func startGameWith(c *conn, tokens [2]string, seed int, fields string, rules engine.Rules) (*liveGame, error) {
	alone := tokens[0] == tokens[1]
	if alone {
		fields += `,"seats":[{"kind":"me"},{"kind":"me"}]`
	}
	settings := `{"first_seat":0` + fields + `}`
	var stored struct {
		ID      string
		Version int
	}
	post := func(path, token, body string, status int) error {
		r, err := c.do(request{method: http.MethodPost, path: path, token: token, body: body}, status)
		if err != nil {
			return err
		}
		return json.Unmarshal(r.body, &stored)
	}
	if err := post("/v1/games", tokens[0], settings, http.StatusCreated); err != nil {
		return nil, err
	}
	if !alone {
		if err := post("/v1/games/"+stored.ID+"/join", tokens[1], "", http.StatusOK); err != nil {
			return nil, err
		}
	}
	board, err := engine.NewGame(rules, engine.Two.Start(), 0)
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	return &liveGame{id: stored.ID, tokens: tokens, version: stored.Version, board: board, random: random}, err
}

// play sends a random legal move for the seat whose turn it is. The game must not be over.
func (g *liveGame) play(c *conn) error {
	token := g.tokens[g.board.Turn()]
	g.moves = g.board.AppendMoves(g.moves[:0])
	move := g.moves[g.random.IntN(len(g.moves))]
	if _, err := g.board.Play(move); err != nil {
		return err
	}
	g.version++
	r, err := c.do(request{
		method: http.MethodPost, path: "/v1/games/" + g.id + "/moves", token: token,
		body: fmt.Sprintf(`{"from":"%s","to":"%s","ply":%d}`, move.From, move.To, g.board.State().Ply),
	}, http.StatusCreated)
	if err != nil {
		return err
	}
	return g.shownIn(r)
}

func (g *liveGame) resign(c *conn) error {
	_, err := c.do(request{method: http.MethodPost, path: "/v1/games/" + g.id + "/resign", token: g.tokens[0], body: `{"seat":0}`}, http.StatusOK)
	return err
}

// poll returns a seat's long poll for the game's next event.
func (g *liveGame) poll(seat engine.Seat) request {
	path := fmt.Sprintf("/v1/games/%s/events?after=%d&wait=60", g.id, g.version)
	return request{method: http.MethodGet, path: path, token: g.tokens[seat]}
}

// shownIn checks that a reply holds this game in its present position. A search is far cheaper than decoding.
func (g *liveGame) shownIn(r reply) error {
	for _, want := range []string{g.id, `"position":"` + g.board.Position().String()} {
		if !bytes.Contains(r.body, []byte(want)) {
			return fmt.Errorf("the reply lacks %s: %s", want, r.body)
		}
	}
	return nil
}
