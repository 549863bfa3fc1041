"""Serious events: the tracker that follows each until all is finished, and signing it for the board."""
