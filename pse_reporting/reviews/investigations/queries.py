"""The public face of `reviews.investigations`: what can be read."""

from pse_reporting.reviews.investigations.sight import reviews_visible_to

__all__ = ["reviews_visible_to"]
