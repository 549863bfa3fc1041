"""The public face of `reviews.duties`: what can be read."""

from pse_reporting.reviews.duties.deadlines import deadlines_of, duties_of, owed_duties, still_owed_in_words

__all__ = ["deadlines_of", "duties_of", "owed_duties", "still_owed_in_words"]
