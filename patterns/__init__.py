"""Patterns over many events."""
