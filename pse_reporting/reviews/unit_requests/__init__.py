"""Sending a safety alert or a lesson to units, and collecting their answers."""
