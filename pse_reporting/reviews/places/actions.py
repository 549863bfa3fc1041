"""The public face of `places`: what can be done."""

from pse_reporting.reviews.places.cross_referencing import change_cross_references
from pse_reporting.reviews.places.origins import set_origin

__all__ = ["change_cross_references", "set_origin"]
