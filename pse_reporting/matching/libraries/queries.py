"""The public face of `matching.libraries`: what can be read."""

from pse_reporting.matching.libraries.keeping import libraries
from pse_reporting.matching.libraries.reading import unread_in
from pse_reporting.matching.libraries.searching import (
    Elsewhere,
    elsewhere_like,
    elsewhere_like_events,
    ranked_in,
)

__all__ = ["Elsewhere", "elsewhere_like", "elsewhere_like_events", "libraries", "ranked_in", "unread_in"]
