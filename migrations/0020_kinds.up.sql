-- A game's kind is one number for its stage, layout, source and jumps, as repository/games_kind.go works it out.
-- One index by kind serves any combination of those filters.
ALTER TABLE listings ADD COLUMN kind smallint NOT NULL DEFAULT -1;
ALTER TABLE participants ADD COLUMN kind smallint NOT NULL DEFAULT -1;

DROP STATISTICS listings_together;
DROP INDEX listings_newest;
DROP INDEX listings_by_status;
DROP INDEX listings_by_layout;
DROP INDEX listings_by_reason;
DROP INDEX listings_by_jumps;
DROP INDEX listings_by_rated;
DROP INDEX listings_by_length;
DROP INDEX participants_history;

UPDATE listings l SET kind =
    256 * (array_position(
        ARRAY['waiting', 'open', 'active', 'aborted', 'home', 'resigned', 'timeout', 'stalled', 'turn_limit', 'no_moves', 'agreed'],
        CASE WHEN l.status = 'waiting' AND s.open THEN 'open' ELSE coalesce(l.reason, l.status) END) - 1)
    + 16 * (array_position(
        ARRAY['two', 'two_double', 'two_double_open', 'two_triple', 'three', 'three_double', 'four', 'five_uneven', 'six', 'six_teams'],
        l.layout) - 1)
    + 2 * CASE WHEN l.rated THEN 1 WHEN s.bots THEN 2 WHEN g.imported THEN 3 ELSE 0 END
    + l.extended_jumps::integer
FROM games g, (SELECT game_id, bool_or(state = 'open') AS open, bool_or(bot_level IS NOT NULL) AS bots FROM seats GROUP BY game_id) s
WHERE g.id = l.game_id AND s.game_id = l.game_id;

UPDATE participants p SET kind = l.kind FROM listings l WHERE l.game_id = p.game_id;

-- Unfinished games are searched by length in their own rows. A game that is over has no kind there.
ALTER TABLE games ADD COLUMN kind smallint;
UPDATE games g SET kind = l.kind FROM listings l WHERE l.game_id = g.id AND g.finished_at IS NULL;

CREATE INDEX listings_newest ON listings (created_at, game_id) INCLUDE (final_ply) WHERE public;
CREATE INDEX listings_by_kind ON listings (kind, created_at, game_id) INCLUDE (final_ply) WHERE public;
CREATE INDEX listings_by_length ON listings (kind, final_ply) INCLUDE (created_at, game_id) WHERE public;
CREATE INDEX participants_history ON participants (player_id, created_at, game_id) INCLUDE (final_ply, side, rank, kind, won, public, layout);

-- Migration 10 left three indexes of a large database to a job, which may not have finished. One is still needed.
DELETE FROM jobs WHERE kind = 'indexes';
DROP INDEX IF EXISTS games_imports;
DROP INDEX IF EXISTS seats_of_bots;
DROP INDEX IF EXISTS games_lifetimes;
CREATE INDEX games_lifetimes ON games USING gist (tstzrange(created_at, greatest(created_at, finished_at), '(]')) WHERE finished_at > created_at;

CREATE INDEX explored_games_by_bots ON explored_games (bots, created_at, game_id);

ANALYZE listings;
ANALYZE participants;
ANALYZE games;
