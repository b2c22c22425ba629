CREATE TEMPORARY TABLE all_events AS SELECT * FROM event_log UNION ALL SELECT * FROM unconverted_events;

-- The view stops at damage, so the bytes from there on would be deleted without having been copied.
CREATE TEMPORARY TABLE last_events AS
SELECT id, version FROM games g WHERE cardinality(tail) > 0 OR EXISTS (SELECT 1 FROM history_chunks WHERE game_id = g.id);
DO $$
DECLARE
    damaged text = (SELECT string_agg(id::text, ', ') FROM (
        SELECT id, version FROM last_events EXCEPT SELECT game_id, version FROM all_events ORDER BY id LIMIT 20) unread);
BEGIN
    IF damaged IS NOT NULL THEN
        RAISE 'going down would lose events of these damaged games, so first see docs/database.md: %', damaged;
    END IF;
END $$;
DROP TABLE last_events;

CREATE INDEX ON all_events (game_id, version) WHERE type = 'taken_back';
CREATE TEMPORARY TABLE all_moves AS
SELECT game_id, at, ply, version, seat, corner, path, checkpoint, (
    SELECT min(version) FROM all_events t
    WHERE t.game_id = m.game_id AND t.type = 'taken_back' AND t.version > m.version AND t.ply < m.ply) AS taken_back_version
FROM all_events m WHERE type = 'moved';

DROP VIEW moves;
DROP VIEW event_log;
DROP FUNCTION decode_history;
ALTER TABLE games DROP CONSTRAINT games_tail_counts;
UPDATE games SET sealed_version = NULL, tail = '{}';
DELETE FROM history_chunks;
DELETE FROM unconverted_events;

CREATE TABLE moves (
    game_id    uuid        NOT NULL,
    played_at  timestamptz NOT NULL,
    ply        integer     NOT NULL,
    version    integer     NOT NULL,
    seat       smallint    NOT NULL,
    corner     smallint    NOT NULL,
    path       smallint[]  NOT NULL,
    checkpoint jsonb,

    PRIMARY KEY (game_id, ply),
    UNIQUE (game_id, version)
);

CREATE TABLE withdrawn_moves (
    game_id            uuid        NOT NULL,
    played_at          timestamptz NOT NULL,
    ply                integer     NOT NULL,
    version            integer     NOT NULL,
    taken_back_version integer     NOT NULL CHECK (taken_back_version > version),
    seat               smallint    NOT NULL,
    corner             smallint    NOT NULL,
    path               smallint[]  NOT NULL,
    checkpoint         jsonb,

    PRIMARY KEY (game_id, version)
);

CREATE TABLE events (
    game_id      uuid        NOT NULL,
    at           timestamptz NOT NULL,
    version      integer     NOT NULL CHECK (version > 0),
    type         text        NOT NULL CHECK (type <> 'moved'),
    seat         smallint,
    player_id    uuid,
    reason       text,
    holes        smallint[],
    offer_id     integer,
    offer_kind   text,
    seen_version integer,
    ply          integer,
    position     text,

    PRIMARY KEY (game_id, version)
);

INSERT INTO moves SELECT game_id, at, ply, version, seat, corner, path, checkpoint FROM all_moves WHERE taken_back_version IS NULL;
INSERT INTO withdrawn_moves
SELECT game_id, at, ply, version, taken_back_version, seat, corner, path, checkpoint FROM all_moves WHERE taken_back_version IS NOT NULL;
INSERT INTO events
SELECT game_id, at, version, type, seat, player_id, reason, holes, offer_id, offer_kind, seen_version, ply, position
FROM all_events WHERE type <> 'moved';
ALTER TABLE events ADD FOREIGN KEY (game_id) REFERENCES games;
ALTER TABLE events ADD FOREIGN KEY (player_id) REFERENCES players;
DROP TABLE all_moves;
DROP TABLE all_events;

CREATE VIEW event_log AS
SELECT game_id, version, type, at, seat, player_id, reason, holes,
       ply, NULL::smallint AS corner, NULL::smallint[] AS path, NULL::jsonb AS checkpoint, offer_id, offer_kind, seen_version, position
FROM events
UNION ALL
SELECT game_id, version, 'moved', played_at, seat, NULL, NULL, NULL, ply, corner, path, checkpoint, NULL, NULL, NULL, NULL
FROM moves
UNION ALL
SELECT game_id, version, 'moved', played_at, seat, NULL, NULL, NULL, ply, corner, path, checkpoint, NULL, NULL, NULL, NULL
FROM withdrawn_moves;
