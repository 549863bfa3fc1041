"""The public face of `reviews.answers`: what can be done."""

from pse_reporting.reviews.answers.answering import add_reporters_answers, answer_questions

__all__ = ["add_reporters_answers", "answer_questions"]
