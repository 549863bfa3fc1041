"""The public face of `reviews.voices`: what can be done."""

from pse_reporting.reviews.voices.answering import pass_to_the_ward, record_answer
from pse_reporting.reviews.voices.thanking import count_as_an_event, pass_on_thanks

__all__ = ["count_as_an_event", "pass_on_thanks", "pass_to_the_ward", "record_answer"]
