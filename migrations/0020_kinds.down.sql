DROP INDEX explored_games_by_bots;
CREATE INDEX games_imports ON games (id) WHERE imported;
CREATE INDEX seats_of_bots ON seats (game_id) WHERE bot_level IS NOT NULL;

DROP INDEX listings_newest;
ALTER TABLE games DROP COLUMN kind;
ALTER TABLE listings DROP COLUMN kind;
ALTER TABLE participants DROP COLUMN kind;

CREATE INDEX listings_newest ON listings (created_at, game_id)
    INCLUDE (final_ply, extended_jumps, rated, status, layout, reason) WHERE public;
CREATE INDEX listings_by_status ON listings (status, created_at, game_id) WHERE public;
CREATE INDEX listings_by_layout ON listings (layout, created_at, game_id) WHERE public;
CREATE INDEX listings_by_reason ON listings (reason, created_at, game_id) WHERE public;
CREATE INDEX listings_by_jumps ON listings (extended_jumps, created_at, game_id) WHERE public;
CREATE INDEX listings_by_rated ON listings (rated, created_at, game_id) WHERE public;
CREATE INDEX listings_by_length ON listings (final_ply)
    INCLUDE (created_at, game_id, extended_jumps, rated, status, layout, reason) WHERE public;
CREATE INDEX participants_history ON participants (player_id, created_at, game_id)
    INCLUDE (final_ply, side, rank, won, public, extended_jumps, rated, status, layout, reason);

CREATE STATISTICS listings_together (mcv) ON status, layout, reason, extended_jumps, rated, final_ply FROM listings;
ALTER STATISTICS listings_together SET STATISTICS 1000;
