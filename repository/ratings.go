package repository

import (
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/rating"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// Ratings keeps ratings. Only the end of a game and a rebuild change them.
type Ratings struct{ *db.DB }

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

type ratingChangeRow struct {
	GameID      uuid.UUID `sql:"game_id uuid"`
	PlayerID    uuid.UUID `sql:"player_id uuid"`
	Nth         int       `sql:"nth integer"`
	MuBefore    float64   `sql:"mu_before float8"`
	SigmaBefore float64   `sql:"sigma_before float8"`
	MuAfter     float64   `sql:"mu_after float8"`
	SigmaAfter  float64   `sql:"sigma_after float8"`
}

var (
	ratingColumns, ratingChangeColumns = db.ColumnsOf[ratingRow](), db.ColumnsOf[ratingChangeRow]()

	updateRating = `UPDATE ratings SET (` + ratingColumns[1:].Names() + `) = (` + ratingColumns[1:].Params(1) + `) WHERE player_id = $1`
	insertChange = ratingChangeColumns.Insert("rating_changes")
)

// queueRatingLocks reads players' ratings, giving newcomers the initial one. It locks them in id order, so that writers take turns.
func queueRatingLocks(b *pgx.Batch, players []uuid.UUID) rating.Ledger {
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
	return ratingChangeColumns.Values(ratingChangeRow{c.GameID, c.PlayerID, c.Nth, c.Before.Mu, c.Before.Sigma, c.After.Mu, c.After.Sigma})
}

// Rate records a result, deletes the job that has its game's id, and returns the changes. If the game is rated already,
// there are none; the key of rating_changes would refuse a second time too.
//
// It is apart from the game's own commit because, on a cluster, ratings are not on the game's worker.
func (s *Ratings) Rate(ctx context.Context, r rating.Result) (changes []rating.Change, _ error) {
	var (
		ledger rating.Ledger
		done   bool
	)
	err := db.Transact(ctx, s.DB, func(b *pgx.Batch) {
		ledger = queueRatingLocks(b, r.PlayerIDs())
		b.Queue(`SELECT count(*) > 0 FROM rating_changes WHERE game_id = $1`, r.GameID).QueryRow(db.Into(&done))
	}, func(b *pgx.Batch) {
		if !done {
			changes = ledger.Record(r)
		}
		for _, c := range changes {
			queueRating(b, c.PlayerID, ledger[c.PlayerID])
			b.Queue(insertChange, changeValues(c)...)
		}
		b.Queue(`DELETE FROM jobs WHERE owner_id = $1 AND id = $1`, r.GameID)
	})
	if err != nil {
		return nil, err
	}
	return changes, nil
}
