"""The file in which one installation shares its lessons with another."""
