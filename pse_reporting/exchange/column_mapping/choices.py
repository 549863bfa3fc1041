"""The fields that hold one of a few values, and the ways in which files spell those."""

from django.db.models import TextChoices

from ontology.tables.rows import NO, YES
from ontology.text import squash
from pse_reporting.events.models import Affected, Harm, Kind, Likelihood, Severity, Status
from pse_reporting.exchange.spreadsheets.columns import UNGRADED


def _spellings(choices: type[TextChoices], **other_spellings: str) -> dict[str, str]:
    spellings = {}
    for value, label in choices.choices:
        spellings[squash(value)] = value
        spellings[squash(str(label))] = value
    spellings.update(other_spellings)
    return spellings


YES_OR_NO = {**dict.fromkeys(YES, "yes"), **dict.fromkeys(NO, "no")}

# For each field, its values by their squashed spellings.
CHOICES = {
    "kind": _spellings(Kind),
    "affected": _spellings(Affected, none="nobody", noone="nobody"),
    "harm": _spellings(Harm, low="mild", lowharm="mild", minor="mild", fatal="death", notknown="unknown"),
    "status": _spellings(Status, open="new", finallyapproved="closed"),
    "actual_severity": _spellings(Severity),
    "potential_severity": _spellings(Severity),
    "likelihood": _spellings(Likelihood),
    "approximate": YES_OR_NO,
    "officers_only": YES_OR_NO,
    "was_serious": YES_OR_NO,
    "unaccepted_harm": _spellings(Harm),
    "own_harm": _spellings(Harm, ungraded=UNGRADED),
}


def choices_of(field: str) -> list[str]:
    return list(dict.fromkeys(CHOICES[field].values()))


def choice_for(field: str, text: str) -> str | None:
    """The value that the text spells. It may go on to explain it, as Datix's "Low (Minimal harm: …)" does."""
    spellings = CHOICES[field]
    choice = spellings.get(squash(text))
    if choice:
        return choice
    before_explanation = text.partition("(")[0].partition(" - ")[0]
    return spellings.get(squash(before_explanation))
