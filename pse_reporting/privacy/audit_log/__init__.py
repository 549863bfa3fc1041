"""Audit: who did what, as far as each reader of the log may know it."""
