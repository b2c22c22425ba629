CREATE INDEX tournaments_newest ON tournaments (created_at, id);
CREATE INDEX tournaments_by_creator ON tournaments (creator_id);
CREATE INDEX tournament_players_by_player ON tournament_players (player_id);
DROP INDEX pairings_unfinished;
DROP INDEX tournaments_created;
ALTER TABLE tournaments DROP COLUMN creator_banned;
ALTER TABLE tournament_players DROP COLUMN unseen_since, DROP COLUMN tournament_status, DROP COLUMN tournament_created_at, DROP COLUMN tournament_visibility;
