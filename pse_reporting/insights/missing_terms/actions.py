"""The public face of `insights.missing_terms`: what can be done."""

from pse_reporting.insights.missing_terms.retagging import (
    require_effect,
    retag_group,
    retag_with_new_term,
    undo_retagging,
)

__all__ = ["require_effect", "retag_group", "retag_with_new_term", "undo_retagging"]
