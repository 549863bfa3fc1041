"""Audit: the page that asks who did what."""
