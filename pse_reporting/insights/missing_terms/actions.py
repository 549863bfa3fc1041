"""The public face of `insights.missing_terms`: what can be done."""

from pse_reporting.insights.missing_terms.retagging import retag, retag_unless_done_already
from pse_reporting.insights.missing_terms.undoing import undo_retagging

__all__ = ["retag", "retag_unless_done_already", "undo_retagging"]
