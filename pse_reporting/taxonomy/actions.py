"""The public face of `taxonomy`: what can be done."""

from pse_reporting.taxonomy.crosswalks import (
    remove_correspondence,
    replace_correspondence,
    save_correspondences,
)
from pse_reporting.taxonomy.dictionary import remove_entry, save_entries, save_entry
from pse_reporting.taxonomy.drafting import discard_draft, load_into_draft, publish_draft, released_at_once
from pse_reporting.taxonomy.editing import (
    add_axis,
    add_term,
    edit_axis,
    edit_term,
    restore_term,
    retire_term,
    split_term,
)
from pse_reporting.taxonomy.follow_up_questions import save_question
from pse_reporting.taxonomy.proposals import answer_proposal, propose_term
from pse_reporting.taxonomy.rolling_back import roll_back
from pse_reporting.taxonomy.starter_questions import take_starter_sets
from pse_reporting.taxonomy.starter_updates import take_starter_terms
from pse_reporting.taxonomy.unit_terms import save_unit

__all__ = [
    "add_axis",
    "add_term",
    "answer_proposal",
    "discard_draft",
    "edit_axis",
    "edit_term",
    "load_into_draft",
    "propose_term",
    "publish_draft",
    "released_at_once",
    "remove_correspondence",
    "remove_entry",
    "replace_correspondence",
    "restore_term",
    "retire_term",
    "roll_back",
    "save_correspondences",
    "save_entries",
    "save_entry",
    "save_question",
    "save_unit",
    "split_term",
    "take_starter_sets",
    "take_starter_terms",
]
