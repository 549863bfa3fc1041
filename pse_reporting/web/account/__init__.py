"""“Your account”: a user's own password, second step and API tokens."""
