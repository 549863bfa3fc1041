"""Huddle and Committee pack: their pages and calls."""
