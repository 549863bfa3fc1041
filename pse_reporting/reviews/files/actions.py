"""The public face of `reviews.files`: what can be done."""

from pse_reporting.reviews.files.attaching import (
    attach_evidence,
    attach_to_review,
    note_file_viewed,
    remove_file,
)

__all__ = ["attach_evidence", "attach_to_review", "note_file_viewed", "remove_file"]
