"""The public face of `reviews.duties`: what can be read."""

from pse_reporting.reviews.duties.candour import stages_by_patient, stages_of
from pse_reporting.reviews.duties.deadlines import deadlines_of, duties_of, owed_duties
from pse_reporting.reviews.duties.gaps import gaps_in
from pse_reporting.reviews.duties.letters import BLANKS, letter_for
from pse_reporting.reviews.duties.owed import (
    Duty,
    any_owes_a_duty,
    duties_with,
    keys_of_duties,
    owed_stages,
    stages_visible_to,
    still_owed_in_words,
)

__all__ = [
    "BLANKS",
    "Duty",
    "any_owes_a_duty",
    "deadlines_of",
    "duties_of",
    "duties_with",
    "gaps_in",
    "keys_of_duties",
    "letter_for",
    "owed_duties",
    "owed_stages",
    "stages_by_patient",
    "stages_of",
    "stages_visible_to",
    "still_owed_in_words",
]
