"""Retention: how long closed events are kept."""
