"""Candour: its stages for each harmed patient, the letter, and the template of that letter."""
