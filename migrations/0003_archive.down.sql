DROP TABLE rating_changes, ratings, participants, listings;
