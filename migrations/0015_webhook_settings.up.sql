-- The types of webhook that the servers send, which a command such as "sternhalma admin" must queue too.
-- A server writes the row when it starts. No row, or no type, means that webhooks are off.
CREATE TABLE webhook_settings (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    types    text[]  NOT NULL
);

-- Schema 4 had a queue of its own for webhooks. Each keeps its id, by which a receiver drops repeats.
INSERT INTO jobs (id, owner_id, kind, payload, created_at, due_at, attempts)
SELECT id, game_id, 'webhook', jsonb_strip_nulls(jsonb_build_object(
        'type', type, 'player_id', player_id, 'version', version, 'seat', seat,
        'actor_id', actor_id, 'deadline', deadline, 'reason', reason, 'rank', rank)),
    created_at, due_at, failures
FROM webhooks
ON CONFLICT DO NOTHING;

DROP TABLE webhooks;

-- Schema 4 created games, and played on in them, without setting the band.
UPDATE games SET ply_band = floor(sqrt(ply)) WHERE finished_at IS NULL AND ply_band <> floor(sqrt(ply));
