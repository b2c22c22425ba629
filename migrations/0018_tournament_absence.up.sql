-- The start of the first round in which the player has made no request; null once they make one.
ALTER TABLE tournament_players ADD COLUMN unseen_since timestamptz;

CREATE INDEX tournament_players_unseen ON tournament_players (player_id) WHERE unseen_since IS NOT NULL;

-- The end of a game finds its table, and whether it was the last, without reading the others.
CREATE INDEX pairings_unfinished ON pairings (tournament_id, game_id) WHERE ranks IS NULL;

-- The public list does not have to skip unlisted tournaments.
CREATE INDEX tournaments_public ON tournaments (created_at, id) WHERE visibility = 'public';
CREATE INDEX tournaments_public_by_status ON tournaments (status, created_at, id) WHERE visibility = 'public';
DROP INDEX tournaments_newest;
