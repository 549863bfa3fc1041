"""Answering a hospital's own questions, and charting the answers."""
