"""Similar cases, suggested terms, and the votes and weights that tune them."""
