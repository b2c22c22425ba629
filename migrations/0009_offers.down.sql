DROP VIEW event_log;
DROP TABLE withdrawn_moves;
ALTER TABLE events DROP COLUMN offer_id, DROP COLUMN offer_kind, DROP COLUMN seen_version, DROP COLUMN ply, DROP COLUMN position;
ALTER TABLE games DROP COLUMN takebacks, DROP COLUMN taken_back_version,
    DROP COLUMN offer_id, DROP COLUMN offer_kind, DROP COLUMN offer_seat, DROP COLUMN offer_accepted_by;

CREATE VIEW event_log AS
SELECT game_id, version, type, at, seat, player_id, reason, holes,
       NULL::integer AS ply, NULL::smallint AS corner, NULL::smallint[] AS path, NULL::jsonb AS checkpoint
FROM events
UNION ALL
SELECT game_id, version, 'moved', played_at, seat, NULL, NULL, NULL, ply, corner, path, checkpoint
FROM moves;
