"""The public face of `privacy.audit_log`: what can be read."""

from pse_reporting.privacy.audit_log.subjects import subject_names
from pse_reporting.privacy.audit_log.visibility import EVENT, entries_visible_to, sees_every_event

__all__ = ["EVENT", "entries_visible_to", "sees_every_event", "subject_names"]
