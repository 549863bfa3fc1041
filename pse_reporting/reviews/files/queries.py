"""The public face of `reviews.files`: what can be read."""

from pse_reporting.reviews.files.attaching import files_visible_to

__all__ = ["files_visible_to"]
