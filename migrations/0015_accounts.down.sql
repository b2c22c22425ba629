CREATE INDEX players_name ON players (lower(name COLLATE "C"), id);
CREATE INDEX players_engines ON players (lower(name COLLATE "C"), id) WHERE engine;
DELETE FROM jobs WHERE kind = 'search_backfill';
DROP INDEX password_guesses_expiry;
DROP TABLE search_terms;
DROP TABLE used_id_tokens;
