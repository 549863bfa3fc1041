"""Patterns over many events: control charts, clusters, explanations, factor models and a recommender."""
