package repository

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/sternhalma/sternhalma/internal/archive"
	"github.com/sternhalma/sternhalma/internal/game"
	"github.com/sternhalma/sternhalma/repository/internal/db"
)

// branches turns a query's filters into branches, which have no game in common.
func (b *searchBuilder) branches() []branch {
	var all branch
	if all.kinds, all.anyKind = kindsOf(b.q); b.q.FinishedSince != nil {
		over, _ := all.kinds.SplitOver()
		all = all.of(over)
	}
	if len(all.kinds) == 0 {
		return nil
	}
	branches := []branch{b.people(all)}
	for _, split := range []func(branch) []branch{b.visible, b.conditions, b.endings, b.lengths} {
		var parts []branch
		for _, br := range branches {
			parts = append(parts, split(br)...)
		}
		branches = parts
	}
	return branches
}

// with returns the branch narrowed to a person's games.
func (b *searchBuilder) with(br branch, alias string, player uuid.UUID, conditions ...string) branch {
	id := b.arg(player)
	br = br.and(alias + `.player_id = ` + id).and(conditions...)
	br.player = cmp.Or(br.player, id)
	if len(br.people) > 0 {
		// The time is implied, but it lets two histories be merged in order.
		by := `created_at`
		if b.q.Order == archive.LastFinished {
			by = `finished_at`
		}
		br = br.and(fmt.Sprintf(`(%[1]s.%[3]s, %[1]s.game_id) = (%[2]s.%[3]s, %[2]s.game_id)`, alias, br.lead(), by))
	}
	if q := b.q; q.Status == game.Waiting || q.Status == game.Active || db.OrZero(q.Joinable) {
		br = br.and(alias + `.unfinished`) // implied, but it opens a far smaller index
		br.unfinished = true
	}
	br.people = append(slices.Clip(br.people), alias)
	return br
}

func (b *searchBuilder) people(br branch) branch {
	q := b.q
	if q.Winner != uuid.Nil {
		br = b.with(br, "winner", q.Winner, `winner.won`)
	}
	if q.Player != uuid.Nil {
		br = b.with(br, "player", q.Player)
		if q.Viewer != q.Player && q.Status != game.Finished {
			// Anyone can invite anyone, so only those in the game see an invitation. A game that has started has none.
			// The test of side spares most rows the look-up.
			br = br.and(fmt.Sprintf(`(player.side IS NOT NULL OR (
				SELECT bool_or(player_id = %s OR player_id = %s AND NOT invited) FROM participants WHERE game_id = player.game_id GROUP BY game_id))`,
				b.arg(q.Viewer), b.arg(q.Player)))
		}
	}
	if q.Opponent != uuid.Nil {
		br = b.with(br, "opponent", q.Opponent, `opponent.side IS NOT NULL`)
		if q.Player != uuid.Nil {
			br = br.and(`opponent.side <> player.side`)
		}
	}
	return br
}

// visible splits a branch into the games that anyone finds, and the viewer's others.
func (b *searchBuilder) visible(br branch) []branch {
	q, id := b.q, br.lead()+`.game_id`
	if b.paired != nil { // whoever has a tournament's id may see its games
		br.few = true
		return []branch{br.and(id+` = ANY (`+b.arg(b.paired)+`::uuid[])`, `NOT (SELECT hidden FROM games WHERE id = `+id+`)`)}
	}
	if q.Viewer != uuid.Nil && slices.Contains([]uuid.UUID{q.Player, q.Opponent, q.Winner}, q.Viewer) {
		return []branch{br}
	}
	branches := []branch{br.and(br.lead() + `.public`)}
	open, others := br.kinds.SplitOpen()
	if db.OrZero(q.Joinable) {
		branches[0] = branches[0].of(open)
	}
	if q.Viewer != uuid.Nil {
		own := b.with(br, "viewer", q.Viewer)
		for _, alias := range own.people { // so that it can start from whoever has the fewest such games
			own = own.and(`NOT ` + alias + `.public`)
		}
		branches = append(branches, own)
		if db.OrZero(q.Joinable) {
			branches = append(branches, b.with(br.of(others), "viewer", q.Viewer, `viewer.public`))
		}
	}
	return branches
}

// conditions adds the filters that split nothing.
func (b *searchBuilder) conditions(br branch) []branch {
	q, lead := b.q, br.lead()
	if q.Since != nil {
		br = br.and(lead + `.created_at >= ` + b.arg(q.Since))
	}
	if q.Until != nil {
		br = br.and(lead + `.created_at < ` + b.arg(q.Until))
	}
	if q.Joinable != nil {
		// A seat is open or kept for the viewer, and they sit in none. As an aggregate, it stays a look-up by key.
		// Matchmaking is for engines or for people, which its key says.
		joinable := fmt.Sprintf(`%[1]s.kind < %[3]d AND (
			SELECT bool_or(state = 'open' OR (player_id = %[2]s) IS TRUE) AND NOT bool_or(state = 'playing' AND (player_id = %[2]s) IS TRUE)
			FROM seats WHERE game_id = %[1]s.game_id GROUP BY game_id) AND NOT EXISTS (
			SELECT FROM games WHERE id = %[1]s.game_id
			AND (strpos(matchmaking_key, ' engines=true') > 0) <> EXISTS (SELECT FROM players WHERE id = %[2]s AND engine))`,
			lead, b.arg(q.Viewer), waitingKinds)
		if !*q.Joinable {
			joinable = `NOT (` + joinable + `)`
		}
		br = br.and(joinable)
	}
	return []branch{br}
}

// endings splits a branch into the games that have been created and ended since a time, and those that were under way then.
// However long ago that was, the first are one run of an index, and the second no more than are ever played at once.
func (b *searchBuilder) endings(br branch) []branch {
	byEnd := b.q.Order == archive.LastFinished
	if byEnd {
		br = br.and(br.lead() + `.finished_at IS NOT NULL`) // implied, but it opens the index by end
	}
	if b.q.FinishedSince == nil {
		return []branch{br}
	}
	lead, since := br.lead(), b.arg(b.q.FinishedSince)+`::timestamptz`
	if byEnd {
		return []branch{br.and(lead + `.finished_at >= ` + since)}
	}
	underWay := br.and(`EXISTS (SELECT FROM games WHERE id = ` + lead + `.game_id AND ` + hasLifetime + ` @> ` + since + `)`)
	underWay.few = true
	return []branch{br.and(lead+`.created_at >= `+since, lead+`.final_ply IS NOT NULL`), underWay}
}

// lengths splits a branch into the games that are over, and those that are not. Each has an index by length.
func (b *searchBuilder) lengths(br branch) (branches []branch) {
	if b.q.MinPly == 0 && b.q.MaxPly == nil {
		return []branch{br}
	}
	inRange := func(ply string) string {
		if b.q.MaxPly == nil {
			return ply + ` >= ` + b.arg(b.q.MinPly)
		}
		return ply + ` BETWEEN ` + b.arg(b.q.MinPly) + ` AND ` + b.arg(*b.q.MaxPly)
	}
	lead := br.lead()
	over, unfinished := br.kinds.SplitOver()
	if len(over) > 0 || len(unfinished) == 0 {
		plies := inRange(lead + `.final_ply`)
		ended := br.and(plies)
		if len(br.people) == 0 {
			ended = ended.of(over)
			ended.plies = plies
		}
		branches = append(branches, ended)
	}
	switch {
	case len(unfinished) == 0:
	case len(br.people) > 0: // so few of them are unfinished
		br.unfinished = true
		branches = append(branches, br.and(lead+`.unfinished`, inRange(`(SELECT ply FROM games WHERE id = `+lead+`.game_id)`)))
	case br.few:
		branches = append(branches, br.of(unfinished).and(inRange(`(SELECT ply FROM games WHERE id = `+lead+`.game_id)`)))
	default:
		waiting, active := unfinished.split(func(s stage) bool { return s.status == game.Waiting })
		if len(waiting) > 0 && b.q.MinPly == 0 {
			branches = append(branches, br.of(waiting))
		}
		if len(active) > 0 {
			br.bands = plyBands(b.q.MinPly, b.q.MaxPly)
			// The CASE hides the range from the planner, which would count it twice, expect few games, and sort a whole band.
			branches = append(branches, br.and(`CASE WHEN `+inRange(lead+`.ply`)+` THEN true END`))
		}
	}
	return branches
}
