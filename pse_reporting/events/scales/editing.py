"""An administrator's changes to the harm levels and the risk matrix. No stored grade is ever rewritten."""

from collections.abc import Collection, Iterator, Mapping

from django.core.exceptions import ValidationError
from django.db import transaction

from ontology.text import squash
from pse_reporting.accounts.models import Installation
from pse_reporting.accounts.permissions import Actor, Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.audit.editing import NothingChangedError, confirm
from pse_reporting.events.models import Event
from pse_reporting.events.scales.harm_levels import STANDARD_NAMES, HarmLevel, as_stored
from pse_reporting.events.scales.in_use import stored_scales
from pse_reporting.events.scales.risk_matrix import STANDARD_MATRIX, Risk, RiskMatrix, Step
from pse_reporting.events.selection_words import UNGRADED

LEVEL_NAME_LENGTH = 60
DEFINITION_LENGTH = 500
_FEWEST_OFFERED = 2


@transaction.atomic
def save_harm_levels(*, administrator: Actor, levels: Collection[HarmLevel]) -> None:
    require(administrator, Permission.ADMINISTER)
    _check_grades([level.grade for level in levels], STANDARD_NAMES, "harm level")
    _check_names({level.grade: level.name for level in levels}, STANDARD_NAMES)
    if any(len(level.definition) > DEFINITION_LENGTH for level in levels):
        raise ValidationError(f"A definition can have at most {DEFINITION_LENGTH} characters.")
    by_grade = {level.grade: level for level in levels}
    if by_grade == stored_scales().harm:
        raise NothingChangedError
    _store(administrator, "harm_levels", as_stored(by_grade))


@transaction.atomic
def save_risk_matrix(
    *,
    administrator: Actor,
    severities: Collection[Step],
    likelihoods: Collection[Step],
    risks: Mapping[str, Mapping[str, str]],
    confirmed: bool = False,
) -> None:
    """`risks` are by likelihood, then by severity."""
    require(administrator, Permission.ADMINISTER)
    matrix = RiskMatrix(
        severities=_checked_steps(severities, STANDARD_MATRIX.severities, "severity"),
        likelihoods=_checked_steps(likelihoods, STANDARD_MATRIX.likelihoods, "likelihood"),
        risks=risks,
    )
    _check_risks(matrix)
    before = stored_scales().matrix
    if matrix == before:
        raise NothingChangedError
    warning = " ".join(_effects_on_graded_events(before, matrix))
    if warning:
        confirm(warning, confirmed=confirmed)
    _store(administrator, "risk_matrix", matrix.as_stored())


def _store(administrator: Actor, field: str, value: object) -> None:
    installation, _ = Installation.objects.update_or_create(pk=1, defaults={field: value})
    audit.record(administrator, "installation.saved", installation, [field])


def _check_grades(given: list[str], standard: Collection[str], noun: str) -> None:
    if sorted(given) != sorted(standard):
        raise ValidationError(f"Give each {noun} once: {', '.join(standard)}.")


def _check_names(names: Mapping[str, str], standard_names: Mapping[str, str]) -> None:
    """Both are by grade. Files go on using the standard names, so none may come to mean another grade."""
    grade_by_spelling = {UNGRADED: UNGRADED}
    for grade, standard_name in standard_names.items():
        grade_by_spelling[squash(grade)] = grade
        grade_by_spelling[squash(standard_name)] = grade
    for grade, name in names.items():
        if not squash(name) or len(name) > LEVEL_NAME_LENGTH:
            raise ValidationError(
                f"Give “{standard_names[grade]}” a name of 1 to {LEVEL_NAME_LENGTH} characters, "
                "with a letter or a digit in it."
            )
        if grade_by_spelling.setdefault(squash(name), grade) != grade:
            raise ValidationError(
                f"“{name}” already stands for another level, here or in imported files. "
                f"Choose another name for “{standard_names[grade]}”."
            )


def _checked_steps(steps: Collection[Step], standard: Mapping[str, Step], noun: str) -> dict[str, Step]:
    """By grade, the lowest first."""
    _check_grades([step.grade for step in steps], standard, noun)
    by_grade = {step.grade: step for step in steps}
    standard_names = {grade: step.name for grade, step in standard.items()}
    _check_names({step.grade: step.name for step in steps}, standard_names)
    if sum(step.offered for step in steps) < _FEWEST_OFFERED:
        raise ValidationError(f"Offer at least {_FEWEST_OFFERED} levels of {noun}.")
    return {grade: by_grade[grade] for grade in standard}


def _check_risks(matrix: RiskMatrix) -> None:
    _check_grades(list(matrix.risks), matrix.likelihoods, "likelihood's row of risks")
    for row in matrix.risks.values():
        _check_grades(list(row), matrix.severities, "severity's risk in a row")
        if not set(row.values()).issubset(Risk.values):
            raise ValidationError(f"A risk is one of: {', '.join(Risk.values)}.")


def _effects_on_graded_events(before: RiskMatrix, after: RiskMatrix) -> Iterator[str]:
    """They name no event and no count, since an administrator sees no reports."""
    grades = Event.objects.values_list("actual_severity", "potential_severity", "likelihood")
    gradings = list(grades.distinct())
    severities = set()
    likelihoods = set()
    for actual_severity, potential_severity, likelihood in gradings:
        severities.update([actual_severity, potential_severity])
        likelihoods.add(likelihood)

    yield from _effects_on_steps(severities, before.severities, after.severities)
    yield from _effects_on_steps(likelihoods, before.likelihoods, after.likelihoods)
    if any(before.risk_of(*grading) != after.risk_of(*grading) for grading in gradings):
        yield "Some events that are already graded will show a different risk."


def _effects_on_steps(used: set[str], before: Mapping[str, Step], after: Mapping[str, Step]) -> Iterator[str]:
    for grade, old in before.items():
        if grade not in used:
            continue
        new = after[grade]
        if old.name != new.name:
            yield f"Events that are graded “{old.name}” will show “{new.name}”."
        if old.offered and not new.offered:
            yield f"Events that are graded “{new.name}” will keep that grade, though it is no longer offered."
