DROP TABLE puzzle_attempts;
DROP TABLE puzzle_searches;
DROP TABLE puzzles;
