"""The public face of `reviews.investigations`: what can be done."""

from pse_reporting.reviews.investigations.family import remove_family_question, save_family_question
from pse_reporting.reviews.investigations.responding import choose_response
from pse_reporting.reviews.investigations.reviewing import add_factor, start_review, update_review
from pse_reporting.reviews.investigations.signing_off import reopen_review, sign_off
from pse_reporting.reviews.investigations.timeline import (
    accept_steps,
    drop_steps,
    paste_note,
    remove_timeline_entry,
    save_timeline_entry,
)

__all__ = [
    "accept_steps",
    "add_factor",
    "choose_response",
    "drop_steps",
    "paste_note",
    "remove_family_question",
    "remove_timeline_entry",
    "reopen_review",
    "save_family_question",
    "save_timeline_entry",
    "sign_off",
    "start_review",
    "update_review",
]
