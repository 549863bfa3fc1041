"""The public face of `matching.libraries`: what can be read."""

from pse_reporting.matching.libraries.keeping import libraries
from pse_reporting.matching.libraries.reading import unread_in
from pse_reporting.matching.libraries.searching import (
    cases_saying,
    elsewhere_like,
    elsewhere_like_events,
)

__all__ = ["cases_saying", "elsewhere_like", "elsewhere_like_events", "libraries", "unread_in"]
