"""A hospital's own names for harm and its own risk matrix, over grades that are stored alike everywhere."""
