"""Huddle and Board pack: their pages and calls."""
