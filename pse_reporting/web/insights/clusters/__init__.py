"""Clusters: their pages and calls."""
