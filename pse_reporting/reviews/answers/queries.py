"""The public face of `reviews.answers`: what can be read."""

from pse_reporting.reviews.answers.asking import (
    Asked,
    answers_of,
    asked_of_handler,
    asked_of_reporter,
    situation_of,
)

__all__ = ["Asked", "answers_of", "asked_of_handler", "asked_of_reporter", "situation_of"]
