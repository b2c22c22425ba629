package repository

import (
	"maps"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/fault"
	"github.com/sternhalma/sternhalma/internal/match"
)

// These keep a player's inbox to one reply of a bounded size.
const (
	maxUnfinishedGames = 200
	maxInvitations     = 50
)

// newcomers are the players who gain a game through a write. True marks those who only gain an invitation.
type newcomers map[uuid.UUID]bool

func newcomersOf(games []*match.Game) newcomers {
	found := newcomers{}
	for _, g := range games {
		for _, e := range g.Unsaved {
			if e.Type == match.PlayerJoined {
				found[e.PlayerID] = false
			}
			if e.Type == match.GameCreated && !g.Over() {
				for _, id := range g.Participants() {
					found[id] = id != g.CreatorID
				}
			}
		}
	}
	return found
}

// queueLock locks the players, in id order, so that none is deleted or gains another game before the commit.
func (n newcomers) queueLock(b *pgx.Batch) {
	if len(n) == 0 {
		return
	}
	b.Queue(`SELECT id, deleted_at IS NOT NULL FROM players WHERE id = ANY ($1) ORDER BY id FOR NO KEY UPDATE`,
		slices.Collect(maps.Keys(n)),
	).Query(func(rows pgx.Rows) error {
		var (
			id      uuid.UUID
			deleted bool
		)
		_, err := pgx.ForEachRow(rows, []any{&id, &deleted}, func() error {
			switch {
			case !deleted:
				return nil
			case n[id]:
				return ErrConflict // deciding again will find the invited player gone
			default:
				return fault.New(fault.Unauthenticated, "This account has been deleted. POST /v1/players makes a new one.")
			}
		})
		return err
	})
}

// queueLimitCheck counts the players' games, the new one included.
func (n newcomers) queueLimitCheck(b *pgx.Batch) {
	for id, invited := range n {
		b.Queue(`SELECT count(*) FROM participants WHERE player_id = $1 AND unfinished AND NOT has_left AND invited = $2`, id, invited).
			QueryRow(func(row pgx.Row) error {
				var count int
				switch err := row.Scan(&count); {
				case err != nil:
					return err
				case invited && count > maxInvitations:
					return fault.New(fault.TooManyInvitations,
						"Player %s has %d invitations, which is the limit. Try again when they have answered some.", id, maxInvitations)
				case !invited && count > maxUnfinishedGames:
					return fault.New(fault.TooManyGames,
						"You have %d unfinished games, which is the limit. Finish or leave one first.", maxUnfinishedGames)
				}
				return nil
			})
	}
}
