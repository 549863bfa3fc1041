"""Patterns: what many events show when they are looked at together."""
