package engine_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/sternhalma/sternhalma/engine"
)

// Two players take turns, each making the move that gains the most ground.
func Example() {
	rules := engine.DefaultRules(engine.Two)
	rules.TurnLimit = 10
	game, err := engine.NewGame(rules, rules.Layout.Start(), 0)
	if err != nil {
		log.Fatal(err)
	}
	for !game.Over() {
		seat, best := game.Turn(), game
		for i, move := range game.AppendMoves(nil) {
			fork := game // a copy is a separate game
			if _, err := fork.Play(move); err != nil {
				log.Fatal(err)
			}
			if i == 0 || rules.Distance(fork.Position(), seat) < rules.Distance(best.Position(), seat) {
				best = fork
			}
		}
		game = best
	}
	fmt.Println(game.State().Ending, "after", game.State().Ply, "moves")
	// Output: turn_limit after 20 moves
}

func ExampleGame_Play() {
	game, err := engine.NewGame(engine.DefaultRules(engine.Two), engine.Two.Start(), 0)
	if err != nil {
		log.Fatal(err)
	}
	for _, names := range [][2]string{{"d5", "e6"}, {"n10", "m10"}, {"b5", "i9"}, {"b5", "f7"}} {
		from, _ := engine.ParseHole(names[0]) // Play refuses an unknown hole
		to, _ := engine.ParseHole(names[1])
		path, err := game.Play(engine.Move{From: from, To: to})
		if illegal, ok := errors.AsType[*engine.IllegalMoveError](err); ok {
			fmt.Printf("%s: %v\n", illegal.Reason, illegal)
			continue
		}
		fmt.Printf("%v over %v\n", path, path.Over())
	}
	// Output:
	// d5-e6 over []
	// n10-m10 over []
	// unreachable: no step or chain of jumps leads from b5 to i9
	// b5-d5-f7 over [c5 e6]
}

func ExampleGame_Leave() {
	game, err := engine.NewGame(engine.DefaultRules(engine.Three), engine.Three.Start(), 0)
	if err != nil {
		log.Fatal(err)
	}
	if err := errors.Join(game.Leave(0, engine.Resigned), game.Leave(2, engine.Timeout)); err != nil {
		log.Fatal(err)
	}
	state := game.State()
	fmt.Println(state.Ending, state.Seats[0].Rank, state.Seats[1].Rank, state.Seats[2].Rank)
	// Output: timeout 3 1 2
}

func ExampleResumeGame() {
	game, err := engine.NewGame(engine.DefaultRules(engine.Six), engine.Six.Start(), 4)
	if err != nil {
		log.Fatal(err)
	}
	rules, state := game.Rules(), game.State() // all that needs storing

	resumed, err := engine.ResumeGame(rules, state)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("seat", resumed.Turn(), "has", len(resumed.AppendMoves(nil)), "moves")
	// Output: seat 4 has 14 moves
}

func ExampleRules_LegalPaths() {
	rules := engine.DefaultRules(engine.Two)
	fmt.Println(rules.LegalPaths(engine.Two.Start(), 0))
	// Output: [c5-e5 c5-e7 c6-e6 c6-e8 c7-e7 c7-e9 d5-e5 d5-e6 d6-e6 d6-e7 d7-e7 d7-e8 d8-e8 d8-e9]
}

func ExampleRules_Validate() {
	rules := engine.DefaultRules(engine.Four)
	rules.StallLimit = 1
	fmt.Println(rules.Validate())
	// Output: stall_limit: must be from 3 to 100, or 0 for no limit
}

func ExampleRules_Perft() {
	fmt.Println(engine.DefaultRules(engine.Two).Perft(4))
	// Output: 115600
}

func ExampleHole_Axial() {
	q, r := engine.NorthEast.Tip().Axial()
	fmt.Println("x", float64(q)+float64(r)/2, "row", r)
	// Output: x 6 row -4
}
