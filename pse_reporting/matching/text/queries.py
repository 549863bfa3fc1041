"""The public face of `matching.text`: what can be read."""

from pse_reporting.matching.text.cases import case_of_text
from pse_reporting.matching.text.identifiers import giveaways_in, identifier_finder
from pse_reporting.matching.text.loaded_models import model_problem
from pse_reporting.matching.text.mentions import commonest_mentions
from pse_reporting.matching.text.related_terms import likely_parents, near_duplicates, related_terms
from pse_reporting.matching.text.subjects import Subjects
from pse_reporting.matching.text.suggestions import offers_for, suggest, suggest_to, worth_offering

__all__ = [
    "Subjects",
    "case_of_text",
    "commonest_mentions",
    "giveaways_in",
    "identifier_finder",
    "likely_parents",
    "model_problem",
    "near_duplicates",
    "offers_for",
    "related_terms",
    "suggest",
    "suggest_to",
    "worth_offering",
]
