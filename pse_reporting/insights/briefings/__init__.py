"""Huddle and Committee pack: what a unit talks over each week, and what the board is told."""
