"""The audit log: a sealed record of who did and read what, and the history of each row."""
