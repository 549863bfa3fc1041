"""The Weights page, "What counts in a match", and its calls."""
