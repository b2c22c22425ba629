-- A side wins only by holding rank 1 alone. Only six_teams has two seats on a side.
CREATE TEMPORARY TABLE drawn_games AS
SELECT g.id FROM games g JOIN seats s ON s.game_id = g.id
WHERE g.status = 'finished' AND s.rank = 1
GROUP BY g.id, g.layout HAVING count(*) > CASE g.layout WHEN 'six_teams' THEN 2 ELSE 1 END;

UPDATE participants SET won = false WHERE game_id IN (SELECT id FROM drawn_games);

-- The explorer has counted those games as wins. They leave its index, and the backfill adds them again.
CREATE TEMPORARY TABLE drawn_visits AS
SELECT unnest(keys) AS key, unnest(outcomes) AS outcome, bots FROM explored_games WHERE game_id IN (SELECT id FROM drawn_games);

UPDATE position_totals t SET games = t.games - v.games
FROM (SELECT key, outcome, bots, count(*) AS games FROM drawn_visits GROUP BY key, outcome, bots) v
WHERE (t.key, t.outcome, t.bots) = (v.key, v.outcome, v.bots);

DELETE FROM explored_games WHERE game_id IN (SELECT id FROM drawn_games);

INSERT INTO jobs (id, owner_id, kind, payload, created_at, due_at)
SELECT gen_random_uuid(), '00000000-0000-0000-0000-000000000000', 'explorer_backfill', '{}', now(), now()
WHERE EXISTS (SELECT FROM drawn_visits);

DROP TABLE drawn_visits;
DROP TABLE drawn_games;

-- A seat that a player has by invitation never opens to strangers, unless the game's creator asks for that.
ALTER TABLE seats ADD COLUMN accepted boolean NOT NULL DEFAULT false;

UPDATE games SET aborts_on_decline = true WHERE status = 'waiting' AND matchmaking_key IS NULL;

-- A replica of schema 4 played on without closing the offers that those of schema 14 had opened.
UPDATE games g SET (offer_id, offer_kind, offer_seat, offer_accepted_by) = (NULL, NULL, NULL, NULL)
WHERE offer_id IS NOT NULL AND (status <> 'active' OR EXISTS (
    SELECT FROM moves m WHERE m.game_id = g.id AND m.version > g.offer_id
    AND (g.offer_kind <> 'draw' OR m.seat <> ALL (array_append(g.offer_accepted_by, g.offer_seat)))));

-- A full game is public, and has 10 moves of the player's own. Enough of them establish a rating.
ALTER TABLE ratings
    DROP COLUMN checked_games,
    ADD COLUMN listed     boolean NOT NULL DEFAULT false, -- on the leaderboard, for having a public rated game
    ADD COLUMN full_games integer NOT NULL DEFAULT 0,
    ADD COLUMN days       integer NOT NULL DEFAULT 0, -- on which they ended, in UTC
    ADD COLUMN last_day   date,
    ADD COLUMN opponents  uuid[]; -- five at most

CREATE TEMPORARY TABLE public_meetings AS
SELECT c.player_id, c.game_id, other.player_id AS opponent, (g.finished_at AT TIME ZONE 'UTC')::date AS day, g.move_counts[s.seat + 1] >= 10 AS is_full
FROM rating_changes c
JOIN games g ON g.id = c.game_id
JOIN seats s ON s.game_id = c.game_id AND s.player_id = c.player_id
JOIN participants own ON own.game_id = c.game_id AND own.player_id = c.player_id
JOIN participants other ON other.game_id = c.game_id AND other.side <> own.side
JOIN rating_changes theirs ON theirs.game_id = c.game_id AND theirs.player_id = other.player_id
WHERE own.public;

-- The slice is taken in the subquery, as Citus 13.2 crashes on one in SET.
UPDATE ratings r SET listed = true, full_games = m.games, days = m.days, last_day = m.last_day, opponents = m.opponents
FROM (
    SELECT player_id, count(DISTINCT game_id) FILTER (WHERE is_full) AS games, count(DISTINCT day) FILTER (WHERE is_full) AS days,
        max(day) FILTER (WHERE is_full) AS last_day, (array_agg(DISTINCT opponent) FILTER (WHERE is_full))[1:5] AS opponents
    FROM public_meetings GROUP BY player_id) m
WHERE m.player_id = r.player_id;

DROP TABLE public_meetings;

UPDATE ratings SET established = NOT established
WHERE established <> (full_games >= 10 AND days >= 3 AND coalesce(cardinality(opponents), 0) >= 5);

DROP INDEX ratings_best;
CREATE INDEX ratings_leaderboard ON ratings (established, ordinal, player_id) WHERE listed;

-- A rebuild of the ratings numbers a player's games afresh, in many transactions. A cluster has only the index already.
ALTER TABLE rating_changes DROP CONSTRAINT IF EXISTS rating_changes_player_id_nth_key;
DROP INDEX IF EXISTS rating_changes_by_player;
CREATE INDEX rating_changes_by_player ON rating_changes (player_id, nth);
