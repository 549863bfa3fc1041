"""The public face of `reviews.unit_requests`: what can be done."""

from pse_reporting.reviews.unit_requests.sending import answer_request, send_to_units, withdraw_request

__all__ = ["answer_request", "send_to_units", "withdraw_request"]
