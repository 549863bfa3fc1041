"""The public face of `jobs`: its background work."""

from pse_reporting.jobs.sent_forms import forget_old_forms

__all__ = ["forget_old_forms"]
