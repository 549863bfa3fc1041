"""The public face of `events`: its background work."""

from pse_reporting.events.changes import prune_changes
from pse_reporting.events.reporters.visits import prune_finished_visits

__all__ = ["prune_changes", "prune_finished_visits"]
