"""The public face of `places`: what can be read."""

from pse_reporting.events.places.choosing import Origin, PlacedBy
from pse_reporting.events.places.cross_references import (
    WithReference,
    WithReferenceOfType,
    cross_references_of,
)
from pse_reporting.events.places.narrowings import WithOrigin

__all__ = ["Origin", "PlacedBy", "WithOrigin", "WithReference", "WithReferenceOfType", "cross_references_of"]
