"""Saying where an event arose, and keeping its typed references."""
