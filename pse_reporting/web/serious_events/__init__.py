"""Serious events: the tracker, signing it, and what an officer says of each event for the board."""
