// Package ratings stores players' ratings.
package ratings

import (
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/match"
	"github.com/sternhalma/sternhalma/internal/rating"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// Store keeps ratings. Only the end of a game and a rebuild change them.
type Store struct{ DB *db.DB }

type ratingRow struct {
	PlayerID    uuid.UUID   `sql:"player_id uuid"`
	Mu          float64     `sql:"mu float8"`
	Sigma       float64     `sql:"sigma float8"`
	Ordinal     float64     `sql:"ordinal float8"`
	Games       int         `sql:"games integer"`
	Established bool        `sql:"established boolean"`
	Listed      bool        `sql:"listed boolean"`
	FullGames   int         `sql:"full_games integer"`
	Days        int         `sql:"days integer"`
	LastDay     *time.Time  `sql:"last_day date"`
	Opponents   []uuid.UUID `sql:"opponents uuid[]"`
}

type changeRow struct {
	GameID      uuid.UUID `sql:"game_id uuid"`
	PlayerID    uuid.UUID `sql:"player_id uuid"`
	Nth         int       `sql:"nth integer"`
	MuBefore    float64   `sql:"mu_before float8"`
	SigmaBefore float64   `sql:"sigma_before float8"`
	MuAfter     float64   `sql:"mu_after float8"`
	SigmaAfter  float64   `sql:"sigma_after float8"`
}

var (
	ratingColumns, changeColumns = db.ColumnsOf[ratingRow](), db.ColumnsOf[changeRow]()

	updateRating = `UPDATE ratings SET (` + ratingColumns[1:].Names() + `) = (` + ratingColumns[1:].Params(1) + `) WHERE player_id = $1`
	insertChange = changeColumns.Insert("rating_changes")
)

// queueLocks reads players' ratings, giving newcomers the initial one. It locks them in id order, so that writers take turns.
func queueLocks(b *pgx.Batch, players []uuid.UUID) rating.Ledger {
	ledger, initial := rating.Ledger{}, rating.Initial()
	b.Queue(`
		INSERT INTO ratings (player_id, mu, sigma, ordinal, games)
		SELECT id, $2, $3, $4, 0 FROM unnest($1::uuid[]) id ORDER BY id
		ON CONFLICT (player_id) DO UPDATE SET games = ratings.games
		RETURNING `+ratingColumns.Names(),
		players, initial.Mu, initial.Sigma, initial.Ordinal(),
	).Query(func(rows pgx.Rows) error {
		read, err := pgx.CollectRows(rows, pgx.RowToStructByPos[ratingRow])
		for _, r := range read {
			ledger[r.PlayerID] = rating.Player{
				Rating: rating.Rating{Mu: r.Mu, Sigma: r.Sigma}, Games: r.Games, Listed: r.Listed,
				FullGames: r.FullGames, Days: r.Days, LastDay: db.OrZero(r.LastDay), Opponents: r.Opponents,
			}
		}
		return err
	})
	return ledger
}

func queueRating(b *pgx.Batch, id uuid.UUID, p rating.Player) {
	b.Queue(updateRating, ratingColumns.Values(ratingRow{
		id, p.Mu, p.Sigma, p.Ordinal(), p.Games, p.Established(), p.Listed, p.FullGames, p.Days, db.OrNull(p.LastDay), p.Opponents,
	})...)
}

func changeValues(c rating.Change) []any {
	return changeColumns.Values(changeRow{c.GameID, c.PlayerID, c.Nth, c.Before.Mu, c.Before.Sigma, c.After.Mu, c.After.Sigma})
}

// Update is what a finished game does to ratings, in three steps: [QueueLocks], [Update.Queue] and [Update.Committed].
// A nil Update, which is that of a game that rates nobody, does nothing.
type Update struct {
	game    *match.Game
	ledger  rating.Ledger
	changes []rating.Change
}

// QueueLocks reads and locks the ratings that a finished game changes.
func QueueLocks(b *pgx.Batch, g *match.Game) *Update {
	result := g.RatedResult()
	if !result.Counts() {
		return nil
	}
	return &Update{game: g, ledger: queueLocks(b, result.PlayerIDs())}
}

// Queue queues the changes, in a later batch of the same transaction.
func (u *Update) Queue(b *pgx.Batch) {
	if u == nil {
		return
	}
	u.changes = u.ledger.Record(u.game.RatedResult())
	for _, c := range u.changes {
		queueRating(b, c.PlayerID, u.ledger[c.PlayerID])
		b.Queue(insertChange, changeValues(c)...)
	}
}

// Committed shows the changes in the game's seats.
func (u *Update) Committed() {
	if u == nil {
		return
	}
	for _, c := range u.changes {
		u.game.Seats[u.game.SeatsOf(c.PlayerID)[0]].Rating = &match.RatingChange{Before: c.Before.Ordinal(), After: c.After.Ordinal()}
	}
}
