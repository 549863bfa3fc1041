"""Trends and Compare: their pages and calls."""
