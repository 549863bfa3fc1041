"""People: users, directory groups and their roles."""
