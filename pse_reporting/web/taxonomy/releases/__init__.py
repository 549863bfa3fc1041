"""Draft and releases: publishing, discarding and rolling back changes to the terms."""
