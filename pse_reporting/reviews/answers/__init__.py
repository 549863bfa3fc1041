"""Answers to a hospital's own questions: what an event is asked, and what it must answer to be closed."""
