"""Votes on similar cases, and the Weights that are learned from them."""
