"""The public face of `privacy`: its background work."""

from pse_reporting.privacy.oversight import tell_officers
from pse_reporting.privacy.postgres_purging import introduce_as_worker
from pse_reporting.privacy.purging import purge_files
from pse_reporting.privacy.retention_rules import apply_retention

__all__ = ["apply_retention", "introduce_as_worker", "purge_files", "tell_officers"]
