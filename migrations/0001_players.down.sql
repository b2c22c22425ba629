DROP TABLE tokens, players;
