"""Keeping what one person typed or read from the next person at the same computer."""
