DROP VIEW event_log;
ALTER TABLE moves DROP COLUMN checkpoint;
CREATE VIEW event_log AS
SELECT game_id, version, type, at, seat, player_id, reason, holes,
       NULL::integer AS ply, NULL::smallint AS corner, NULL::smallint[] AS path
FROM events
UNION ALL
SELECT game_id, version, 'moved', played_at, seat, NULL, NULL, NULL, ply, corner, path
FROM moves;

ALTER TABLE participants DROP COLUMN has_left;
ALTER TABLE games DROP COLUMN aborted_by_seat, DROP COLUMN played_on, DROP COLUMN renames, DROP COLUMN ply_band;
DROP TABLE outages, heartbeat;
