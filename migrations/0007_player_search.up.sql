-- As for usernames, the C collation keeps lower() to ASCII. A search spells out the cases of other letters.
CREATE INDEX players_name ON players (lower(name COLLATE "C"), id);
