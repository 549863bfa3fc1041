"""The public face of `taxonomy`: what can be read."""

from pse_reporting.taxonomy.catalogue import DRAFT, Catalogue, as_value, catalogue, draft_catalogue
from pse_reporting.taxonomy.crosswalks import all_correspondences
from pse_reporting.taxonomy.drafting import has_draft
from pse_reporting.taxonomy.follow_up_questions import questions_for

__all__ = [
    "DRAFT",
    "Catalogue",
    "all_correspondences",
    "as_value",
    "catalogue",
    "draft_catalogue",
    "has_draft",
    "questions_for",
]
