"""A reporter's side of a report: its receipt, its messages, and leaving a shared computer."""
