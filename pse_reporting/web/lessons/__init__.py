"""Lessons: reading them, writing them, and the queue of those to write."""
