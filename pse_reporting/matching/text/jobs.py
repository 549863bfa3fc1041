"""The public face of `matching.text`: its background work."""

from pse_reporting.matching.text.event_mentions import update_mentions
from pse_reporting.matching.text.event_readings import outdated_readings, update_readings
from pse_reporting.matching.text.loaded_models import stored_suggester
from pse_reporting.matching.text.relatedness_training import update_relatedness

__all__ = [
    "outdated_readings",
    "stored_suggester",
    "update_mentions",
    "update_readings",
    "update_relatedness",
]
