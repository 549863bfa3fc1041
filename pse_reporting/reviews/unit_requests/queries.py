"""The public face of `reviews.unit_requests`: what can be read."""

from pse_reporting.reviews.unit_requests.listing import (
    answers_to,
    owed_by_own_units,
    requests_visible_to,
    units_to_send_to,
)

__all__ = ["answers_to", "owed_by_own_units", "requests_visible_to", "units_to_send_to"]
