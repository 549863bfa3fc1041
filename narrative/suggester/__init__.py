"""Suggesting terms for a text, from tagged examples and from the terms' own names."""
