-- The start of the first round in which the player has made no request; null once they make one.
ALTER TABLE tournament_players ADD COLUMN unseen_since timestamptz;

CREATE INDEX tournament_players_unseen ON tournament_players (player_id) WHERE unseen_since IS NOT NULL;

-- The end of a game finds its table, and whether it was the last, without reading the others.
CREATE INDEX pairings_unfinished ON pairings (tournament_id, game_id) WHERE ranks IS NULL;

-- These columns are copies, so that a list reads its page from an index.
ALTER TABLE tournaments ADD COLUMN creator_banned boolean NOT NULL DEFAULT false;
UPDATE tournaments SET creator_banned = true WHERE creator_id IN (SELECT id FROM players WHERE banned);

ALTER TABLE tournament_players
    ADD COLUMN tournament_status text, ADD COLUMN tournament_created_at timestamptz, ADD COLUMN tournament_visibility text;
UPDATE tournament_players e SET tournament_status = t.status, tournament_created_at = t.created_at, tournament_visibility = t.visibility
FROM tournaments t WHERE t.id = e.tournament_id;
ALTER TABLE tournament_players
    ALTER COLUMN tournament_status SET NOT NULL, ALTER COLUMN tournament_created_at SET NOT NULL, ALTER COLUMN tournament_visibility SET NOT NULL;

CREATE INDEX tournaments_public ON tournaments (status, created_at, id) WHERE visibility = 'public' AND NOT creator_banned;
CREATE INDEX tournaments_created ON tournaments (creator_id, status, created_at, id) INCLUDE (visibility);
-- Its condition always holds, but keeps the planner from taking it for a look-up of one entry.
CREATE INDEX tournaments_entered ON tournament_players (player_id, tournament_status, tournament_created_at, tournament_id)
    INCLUDE (tournament_visibility) WHERE tournament_status IS NOT NULL;
DROP INDEX tournaments_newest;
DROP INDEX tournaments_by_creator;
DROP INDEX tournament_players_by_player;
