"""The public face of `taxonomy`: what can be read."""

from pse_reporting.taxonomy.catalogue import Catalogue, catalogue, draft_catalogue, draft_version
from pse_reporting.taxonomy.crosswalks import all_correspondences, correspondences_named
from pse_reporting.taxonomy.drafting import has_draft
from pse_reporting.taxonomy.editing import term_with
from pse_reporting.taxonomy.searching import drafted_terms_matching, find_terms, public_terms
from pse_reporting.taxonomy.starter_questions import OfferedSet, offered_starter_sets
from pse_reporting.taxonomy.starter_updates import OfferedTerm, offered_starter_terms
from pse_reporting.taxonomy.stored_sets import StoredSets, address_of, stored_sets, unused_key, unused_link_id

__all__ = [
    "Catalogue",
    "OfferedSet",
    "OfferedTerm",
    "StoredSets",
    "address_of",
    "all_correspondences",
    "catalogue",
    "correspondences_named",
    "draft_catalogue",
    "draft_version",
    "drafted_terms_matching",
    "find_terms",
    "has_draft",
    "offered_starter_sets",
    "offered_starter_terms",
    "public_terms",
    "stored_sets",
    "term_with",
    "unused_key",
    "unused_link_id",
]
