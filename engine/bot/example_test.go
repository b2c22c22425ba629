package bot_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sternhalma/sternhalma/engine"
	"github.com/sternhalma/sternhalma/engine/bot"
)

func ExampleChoose() {
	g, err := engine.NewGame(engine.DefaultRules(engine.Two), engine.Two.Start(), 0)
	if err != nil {
		log.Fatal(err)
	}
	levels := []int{1, 3}
	for !g.Over() {
		choice, err := bot.Choose(context.Background(), g, bot.Options{Level: levels[g.Turn()], Seed: 7})
		if err != nil {
			log.Fatal(err)
		}
		if _, err := g.Play(choice.Move); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(g.State().Ending, "with level 3 in place", g.State().Seats[1].Rank)
	// Output: home with level 3 in place 1
}
