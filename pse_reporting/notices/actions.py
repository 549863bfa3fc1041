"""The public face of `notices`: what can be done."""

from pse_reporting.notices.notifying import mark_read

__all__ = ["mark_read"]
