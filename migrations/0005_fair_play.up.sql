-- Schema 4 copied labels into a rematch that someone else asked for, and left some behind when their author was deleted.
-- A game's labels are its creator's words, so those of a deleted creator go, with their copies.
-- This comes first, as it reads the whole archive and the ALTERs below make moves wait until the commit.
UPDATE seats s SET label = NULL
FROM games g JOIN players creator ON creator.id = g.creator_id
WHERE s.game_id = g.id AND s.label IS NOT NULL AND creator.deleted_at IS NOT NULL;

WITH RECURSIVE inherited AS (
    SELECT g.id FROM games g JOIN games parent ON parent.id = g.rematch_of_id JOIN players p ON p.id = parent.creator_id
    WHERE p.deleted_at IS NOT NULL
    UNION
    SELECT g.id FROM games g JOIN inherited ON g.rematch_of_id = inherited.id
)
UPDATE seats SET label = NULL WHERE label IS NOT NULL AND game_id IN (SELECT id FROM inherited);

-- Each replica marks the time twice a second. A gap between two marks is an outage, which no clock is charged for.
CREATE TABLE heartbeat (
    only_row       boolean     PRIMARY KEY DEFAULT true CHECK (only_row),
    alive_at       timestamptz NOT NULL,
    previous_at    timestamptz,
    last_outage_at timestamptz -- when the latest ended
);

-- Schema 4 marked no time, so all that is known is that it ran when the latest clock started.
INSERT INTO heartbeat (alive_at)
SELECT turn_started_at FROM games WHERE due_at IS NOT NULL AND turn_started_at IS NOT NULL ORDER BY 1 DESC LIMIT 1;

CREATE TABLE outages (
    began_at timestamptz NOT NULL,
    ended_at timestamptz PRIMARY KEY
);

ALTER TABLE games
    ADD COLUMN aborted_by_seat smallint,
    ADD COLUMN played_on       date, -- of an import, if its record says
    ADD COLUMN renames         integer  NOT NULL DEFAULT 0, -- how often its players changed their names during it
    ADD COLUMN ply_band        smallint NOT NULL DEFAULT -1; -- floor(sqrt(ply)), or -1 if unknown

CREATE INDEX games_unfinished_by_length ON games (ply_band, created_at, id)
    WHERE finished_at IS NULL AND visibility = 'public';

-- A player who takes no more turns can leave a game that goes on.
ALTER TABLE participants ADD COLUMN has_left boolean NOT NULL DEFAULT false;

-- Every 200th move holds the state that it leads to, from which a replay can start.
ALTER TABLE moves ADD COLUMN checkpoint jsonb;

CREATE OR REPLACE VIEW event_log AS
SELECT game_id, version, type, at, seat, player_id, reason, holes,
       NULL::integer AS ply, NULL::smallint AS corner, NULL::smallint[] AS path, NULL::jsonb AS checkpoint
FROM events
UNION ALL
SELECT game_id, version, 'moved', played_at, seat, NULL, NULL, NULL, ply, corner, path, checkpoint
FROM moves;
