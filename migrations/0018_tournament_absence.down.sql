CREATE INDEX tournaments_newest ON tournaments (created_at, id);
DROP INDEX pairings_unfinished, tournaments_public, tournaments_public_by_status;
ALTER TABLE tournament_players DROP COLUMN unseen_since;
