"""The public face of `events`: its background work."""

from pse_reporting.events.changes import prune_changes

__all__ = ["prune_changes"]
