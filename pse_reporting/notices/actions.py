"""The public face of `notices`: what can be done."""

from pse_reporting.notices.notifying import mark_read, open_notice

__all__ = ["mark_read", "open_notice"]
