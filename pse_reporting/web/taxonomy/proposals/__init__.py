"""Propose a term: staff ask for a term that they missed, and a curator answers."""
