"""The public face of `notices`: what can be read."""

from pse_reporting.notices.links import Link, Page

__all__ = ["Link", "Page"]
