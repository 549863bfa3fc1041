"""Finding the reports that have some words, with the database's own text index."""
