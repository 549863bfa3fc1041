"""The stored crosswalks from terms to outside schemes."""

from collections import defaultdict
from collections.abc import Sequence

from django.db import transaction

from ontology.crosswalks import Correspondence, MatchType
from ontology.text import fold
from pse_reporting.accounts.models import Installation
from pse_reporting.accounts.permissions import Actor, Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Crosswalk

IMPLIED = (MatchType.EXACT, MatchType.CLOSE, MatchType.BROAD)  # an event with our term is in their class
_IMPLYING = (MatchType.EXACT, MatchType.CLOSE, MatchType.NARROW)  # the other way round


def correspondences_by_term() -> dict[int, list[Correspondence]]:
    found = defaultdict(list)
    for row in Crosswalk.objects.select_related("term__axis"):
        term = row.term
        found[term.pk].append(
            Correspondence(
                term.axis.name,
                term.code,
                MatchType(row.match),
                row.system,
                row.target,
                row.target_label,
                row.source,
            )
        )
    return dict(found)


def all_correspondences() -> list[Correspondence]:
    return [each for own in correspondences_by_term().values() for each in own]


def codes_by_outside_name(axis: str) -> dict[str, str]:
    """For an import: the one term, if there is just one, that an outside code or label implies."""
    codes = defaultdict(set)
    for each in all_correspondences():
        if each.axis == axis and each.match in _IMPLYING:
            for name in (each.target, each.target_label):
                codes[fold(name)].add(each.code)
    return {name: own.pop() for name, own in codes.items() if len(own) == 1}


@transaction.atomic
def save_correspondences(*, curator: Actor, correspondences: Sequence[Correspondence]) -> None:
    """Add them, or replace the match type of those already here."""
    require(curator, Permission.CURATE)
    ids = catalogue().ids
    rows = {
        (term_id := ids[each.axis, each.code], each.system, each.target): Crosswalk(
            term_id=term_id,
            match=each.match,
            system=each.system,
            target=each.target,
            target_label=each.target_label,
            source=each.source,
        )
        for each in correspondences
    }
    Crosswalk.objects.bulk_create(
        rows.values(),
        500,
        update_conflicts=True,
        unique_fields=["term", "system", "target"],
        update_fields=["match", "target_label", "source"],
    )
    audit.record(curator, "crosswalks.changed", Installation.current())


@transaction.atomic
def replace_correspondence(*, curator: Actor, row: Crosswalk, by: Sequence[Correspondence]) -> None:
    """The row stays if one of them still joins the same two things."""
    save_correspondences(curator=curator, correspondences=by)
    joined = (row.term.axis.name, row.term.code, row.system, row.target)
    if joined not in [(each.axis, each.code, each.system, each.target) for each in by]:
        remove_correspondence(curator=curator, row=row)


@transaction.atomic
def remove_correspondence(*, curator: Actor, row: Crosswalk) -> None:
    require(curator, Permission.CURATE)
    audit.record(curator, "crosswalk.removed", row.term)
    row.delete()
