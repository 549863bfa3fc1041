"""The public face of `privacy.audit_log`: what can be read."""

from pse_reporting.privacy.audit_log.filtering import KINDS_OF_ENTRY, narrow_entries
from pse_reporting.privacy.audit_log.lines import audit_lines
from pse_reporting.privacy.audit_log.visibility import entries_visible_to

__all__ = ["KINDS_OF_ENTRY", "audit_lines", "entries_visible_to", "narrow_entries"]
