"""The fields that hold one of a few values, and the ways in which files spell those."""

import re

from django.db.models import TextChoices

from ontology.tables.rows import NO, YES
from ontology.text import squash
from pse_reporting.events.models import (
    Affected,
    AgeBand,
    Harm,
    Kind,
    Likelihood,
    Relationship,
    Severity,
    Sex,
    Status,
)
from pse_reporting.events.scales.in_use import STANDARD_SCALES, scales, using
from pse_reporting.exchange.column_mapping.harm_grades import stated_grade
from pse_reporting.exchange.spreadsheets.columns import UNGRADED

HARM_FIELDS = ("harm", "unaccepted_harm", "own_harm", "psychological_harm")

_BETWEEN_PARTS = re.compile(r"[()]|\s[-\u2013\u2014]\s")
_NUMBER_AT_AN_END = re.compile(r"^\d+|\d+$")


def _spellings(choices: type[TextChoices], **other_spellings: str) -> dict[str, str]:
    spellings = {}
    with using(STANDARD_SCALES):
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
    "harm": _spellings(Harm),
    "psychological_harm": _spellings(Harm),
    "person_age_band": _spellings(AgeBand),
    "person_sex": _spellings(Sex, f="female", m="male"),
    "status": _spellings(Status, open="new", finallyapproved="closed"),
    "actual_severity": _spellings(Severity),
    "potential_severity": _spellings(Severity),
    "likelihood": _spellings(Likelihood),
    "approximate": YES_OR_NO,
    "officers_only": YES_OR_NO,
    "public_reporter": _spellings(Relationship),
    "was_serious": YES_OR_NO,
    "unaccepted_harm": _spellings(Harm),
    "own_harm": _spellings(Harm, ungraded=UNGRADED),
}


def choices_of(field: str) -> list[str]:
    return list(dict.fromkeys(CHOICES[field].values()))


def choice_for(field: str, text: str) -> str | None:
    """The value that the text spells. It may be numbered or explained, but may not name a second value."""
    spellings = CHOICES[field] | _own_spellings(field)
    choice = spellings.get(squash(text))
    if choice:
        return choice
    if field in HARM_FIELDS:
        return stated_grade(text)
    named = [spellings.get(part) for part in _parts(text, spellings)]
    if named and named[0] and set(named) <= {named[0], None}:
        return named[0]
    return None


def _own_spellings(field: str) -> dict[str, str]:
    """The hospital's names for its harm levels, severities and likelihoods."""
    in_use = scales()
    if field in HARM_FIELDS:
        return {squash(level.name): grade for grade, level in in_use.harm.items()}
    if field in ("actual_severity", "potential_severity"):
        return {squash(step.name): grade for grade, step in in_use.matrix.severities.items()}
    if field == "likelihood":
        return {squash(step.name): grade for grade, step in in_use.matrix.likelihoods.items()}
    return {}


def _parts(text: str, spellings: dict[str, str]) -> list[str]:
    """Each squashed, and without a number beside it, as in "3 - Moderate" or "Major (4)"."""
    parts = []
    for part in map(squash, _BETWEEN_PARTS.split(text)):
        unnumbered = part if part in spellings else _NUMBER_AT_AN_END.sub("", part)
        if unnumbered:
            parts.append(unnumbered)
    return parts
