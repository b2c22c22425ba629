package repository

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/sternhalma/sternhalma/internal/archive"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/internal/history"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// listing is the row that a game is found by in searches.
type listing struct {
	GameID        uuid.UUID  `sql:"game_id uuid"`
	CreatedAt     time.Time  `sql:"created_at timestamptz"`
	Public        bool       `sql:"public boolean"`
	Layout        string     `sql:"layout text"`
	ExtendedJumps bool       `sql:"extended_jumps boolean"`
	Rated         bool       `sql:"rated boolean"`
	Status        string     `sql:"status text"`
	Reason        *string    `sql:"reason text"`
	Kind          int        `sql:"kind smallint"`
	FinalPly      *int       `sql:"final_ply integer"`
	FinishedAt    *time.Time `sql:"finished_at timestamptz"`
}

// participant is the row that it is found by in one player's searches, inbox and statistics.
type participant struct {
	listing

	PlayerID   uuid.UUID  `sql:"player_id uuid"`
	Unfinished bool       `sql:"unfinished boolean"`
	Invited    bool       `sql:"invited boolean"`
	Side       *int       `sql:"side smallint"`
	Won        bool       `sql:"won boolean"`
	Rank       *int       `sql:"rank smallint"`
	EndedAt    *time.Time `sql:"ended_at timestamptz"`
	WinMoves   *int       `sql:"win_moves smallint"`
	Jumps      *int       `sql:"jumps smallint"`
	JumpPly    *int       `sql:"jump_ply smallint"`
}

var (
	listingColumns, participantColumns = db.ColumnsOf[listing](), db.ColumnsOf[participant]()

	upsertListing     = listingColumns.Insert("listings") + ` ON CONFLICT (game_id) DO UPDATE SET ` + listingColumns[1:].SetFrom("excluded")
	upsertParticipant = participantColumns.Insert("participants") +
		` ON CONFLICT (game_id, player_id) DO UPDATE SET ` + participantColumns[1:].SetFrom("excluded")
)

// hasResults reports whether a game counts in any player's statistics.
func hasResults(g *game.Game) bool {
	return g.Status == game.Finished && slices.ContainsFunc(g.Participants(), func(id uuid.UUID) bool { return g.PartOf(id).Rank > 0 })
}

// bestsOf takes a game's stored history, and the chunks that the commit adds. A damaged history has no jumps, and fails no commit.
func bestsOf(g *game.Game, stored *history.Reader, added []history.Chunk) map[uuid.UUID]archive.Bests {
	if !hasResults(g) {
		return nil
	}
	for _, c := range added {
		stored.Add(c.Place, c.Data)
	}
	return archive.BestsOf(g, stored.Events)
}

func queueListings(b *pgx.Batch, g *game.Game, bests map[uuid.UUID]archive.Bests) {
	l := listing{
		GameID: g.ID, CreatedAt: g.CreatedAt, Public: g.Listed(), Layout: string(g.Rules.Layout),
		ExtendedJumps: g.Rules.ExtendedJumps, Rated: g.Rated, Status: string(g.Status), Reason: db.OrNull(string(g.State.Ending)), Kind: kindOf(g),
	}
	if g.Over() {
		l.FinalPly, l.FinishedAt = &g.State.Ply, &g.FinishedAt
	}
	b.Queue(upsertListing, listingColumns.Values(l)...)

	if slices.ContainsFunc(g.Unsaved, func(e game.Event) bool { return e.Type == game.PlayerLeft }) {
		b.Queue(`DELETE FROM participants WHERE game_id = $1 AND player_id <> ALL (coalesce($2::uuid[], '{}'))`, g.ID, g.Participants())
	}
	var endedAt *time.Time
	if g.Over() && !g.Imported {
		if endedAt = &g.FinishedAt; len(g.Unsaved) > 0 {
			endedAt = &g.Unsaved[len(g.Unsaved)-1].At // so that a rematch brings the game to syncs again
		}
	}
	for _, id := range g.Participants() {
		p := g.PartOf(id)
		row := participant{
			listing: l, PlayerID: id, Unfinished: !g.Over(), Invited: p.Invited, Side: p.Side, Won: p.Won, Rank: db.OrNull(p.Rank), EndedAt: endedAt,
		}
		if best, counts := bests[id]; counts {
			row.WinMoves, row.Jumps, row.JumpPly = &best.WinMoves, &best.Jumps, &best.JumpPly
		}
		b.Queue(upsertParticipant, participantColumns.Values(row)...)
	}
}

// LeaveGame takes a game out of a player's inbox and their limit of games. The game does not change.
func (s *Games) LeaveGame(ctx context.Context, player, game uuid.UUID) error {
	return db.Exec(ctx, s.DB, `UPDATE participants SET has_left = true WHERE game_id = $1 AND player_id = $2 AND NOT has_left`, game, player)
}
