-- A pgbench script for one move: read a game, then swap its version and append the move. No two clients share a game.
\set game :client_id * 312 + random(0, 311)
SELECT version AS seen, position, status FROM bare_games WHERE id = :game \gset
WITH won AS (
    UPDATE bare_games SET version = :seen + 1, position = overlay(position PLACING '0' FROM version % 121 + 1), updated_at = now()
    WHERE id = :game AND version = :seen
    RETURNING id, version
)
INSERT INTO bare_moves (game_id, ply, path) SELECT id, version, '{3,14,39}' FROM won RETURNING ply \gset
