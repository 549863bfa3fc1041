"""The public face of `notices`: what can be read."""

from pse_reporting.notices.links import Link, Page, id_shown_at

__all__ = ["Link", "Page", "id_shown_at"]
