-- The sums of explored_games by week and rating, for the few positions that too many games have reached to filter them for each request.
-- A position has either no rows here, or exact ones.
CREATE TABLE weekly_totals (
    key     bigint   NOT NULL,
    week    date     NOT NULL, -- the Monday before its games were created, in UTC
    games   integer  NOT NULL,
    rating  smallint NOT NULL,
    outcome smallint NOT NULL,
    bots    boolean  NOT NULL,

    PRIMARY KEY (key, week, rating, outcome, bots)
) WITH (fillfactor = 90);

-- The rating of a game's weakest player when it began, rounded down. The default stands for a game that is not rated.
ALTER TABLE explored_games ADD COLUMN rating smallint NOT NULL DEFAULT -32768;

UPDATE explored_games e SET rating = rated.lowest
FROM (
    SELECT s.game_id, floor(min(coalesce(s.ordinal, c.mu_before - 3 * c.sigma_before)) + 0.0005) AS lowest
    FROM seats s LEFT JOIN rating_changes c ON c.game_id = s.game_id AND c.player_id = s.player_id
    GROUP BY s.game_id HAVING bool_and(coalesce(s.ordinal, c.mu_before) IS NOT NULL)) rated
WHERE rated.game_id = e.game_id;

-- A page of games is read from the newest, and passes over those of lower ratings without reading their rows.
CREATE INDEX explored_games_by_rating ON explored_games (created_at, game_id, rating) WHERE rating > -32768;

INSERT INTO weekly_totals (key, week, rating, outcome, bots, games)
SELECT key, date_trunc('week', created_at AT TIME ZONE 'UTC')::date, rating, outcomes[array_position(keys, key)], bots, count(*)
FROM (SELECT key FROM position_totals GROUP BY key HAVING sum(games) >= 3000) very_popular
JOIN explored_games ON index_entries(keys, cardinality(outcomes), key_bits) && position_entries(key)
WHERE array_position(keys, key) IS NOT NULL GROUP BY 1, 2, 3, 4, 5;

-- Searches can be ordered by a game's end, or by its length.
ALTER TABLE listings ADD COLUMN finished_at timestamptz;
ALTER TABLE participants
    ADD COLUMN finished_at timestamptz,
    -- The player's bests in a game in which they have a rank. They are null in any other, and 0 where there is none.
    ADD COLUMN win_moves   smallint,
    ADD COLUMN jumps       smallint,
    ADD COLUMN jump_ply    smallint;

DROP INDEX listings_by_length;

UPDATE listings l SET finished_at = g.finished_at FROM games g WHERE g.id = l.game_id AND g.finished_at IS NOT NULL;
UPDATE participants p SET finished_at = g.finished_at FROM games g WHERE g.id = p.game_id AND g.finished_at IS NOT NULL;

CREATE INDEX listings_by_length ON listings (kind, final_ply, created_at, game_id) WHERE public;
CREATE INDEX listings_by_end ON listings (kind, finished_at, game_id) INCLUDE (created_at, final_ply) WHERE public AND finished_at IS NOT NULL;
CREATE INDEX participants_by_end ON participants (player_id, finished_at, game_id) INCLUDE (kind, side, rank, won, public) WHERE finished_at IS NOT NULL;
-- With no game in them, equal entries are stored once, and a game costs only a few bytes.
CREATE INDEX participants_fastest_wins ON participants (player_id, win_moves) WHERE win_moves > 0;
CREATE INDEX participants_longest_jumps ON participants (player_id, jumps) WHERE jumps > 0;

-- Bests are read from histories, so those of the games that are stored already are filled in by a job.
INSERT INTO jobs (id, owner_id, kind, payload, created_at, due_at)
SELECT gen_random_uuid(), '00000000-0000-0000-0000-000000000000', 'bests_backfill', '{}', now(), now()
FROM (SELECT count(*) AS totals FROM player_totals) stored WHERE totals > 0;

ANALYZE listings;
ANALYZE participants;
ANALYZE explored_games;
