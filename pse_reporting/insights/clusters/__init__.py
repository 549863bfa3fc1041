"""Clusters: similar events that have lately grown beyond chance."""
