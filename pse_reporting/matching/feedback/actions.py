"""The public face of `matching.feedback`: what can be done."""

from pse_reporting.matching.feedback.votes import vote_on_lesson, vote_on_match
from pse_reporting.matching.feedback.weights import (
    freeze_weights,
    reset_weights,
    resume_learning,
    roll_back_weights,
)

__all__ = [
    "freeze_weights",
    "reset_weights",
    "resume_learning",
    "roll_back_weights",
    "vote_on_lesson",
    "vote_on_match",
]
