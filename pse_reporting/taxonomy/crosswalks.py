"""The stored crosswalks from terms to outside schemes."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain

from django.db import transaction
from django.db.models import Q, QuerySet

from ontology.crosswalks import Correspondence, MatchType, implied_classes
from ontology.text import fold
from pse_reporting.accounts.models import Installation
from pse_reporting.accounts.permissions import Actor, Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.audit.editing import confirm
from pse_reporting.jobs import counters
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import ROWS_AN_INSERT, Crosswalk

CROSSWALKS = "crosswalks"  # The name of the counter of changes to them.

# With these matches, an event that is in the outside class also has our term.
_IMPLYING = (MatchType.EXACT, MatchType.CLOSE, MatchType.NARROW)


def implied_classes_by_term() -> dict[int, list[Correspondence]]:
    """The outside classes of an event, by the id of the term that it is tagged with, merged or not."""
    terms = catalogue()
    correspondences = all_correspondences()
    by_term = {}
    for axis in terms.graph.values():
        for code, classes in implied_classes(axis, correspondences).items():
            if classes:
                by_term[terms.ids[axis.name, code]] = classes
    return by_term


def all_correspondences() -> list[Correspondence]:
    """Those of one term stand together."""
    by_term = defaultdict(list)
    for row in Crosswalk.objects.select_related("term__axis"):
        by_term[row.term_id].append(_as_value(row))
    return list(chain.from_iterable(by_term.values()))


def correspondences_named(words: str) -> QuerySet[Crosswalk]:
    """Those with the words in our label or in the outside one."""
    has_words = Q(term__label__icontains=words) | Q(target_label__icontains=words)
    return Crosswalk.objects.filter(has_words).select_related("term").order_by("term", "pk")


def codes_by_outside_name(axis: str) -> dict[str, str]:
    """For an import: the one term, if there is just one, that an outside code or label implies."""
    codes_by_name = defaultdict(set)
    for correspondence in all_correspondences():
        if correspondence.axis == axis and correspondence.match in _IMPLYING:
            codes_by_name[fold(correspondence.target)].add(correspondence.code)
            codes_by_name[fold(correspondence.target_label)].add(correspondence.code)

    code_by_name = {}
    for name, codes in codes_by_name.items():
        if len(codes) > 1:  # They may all have been merged into one.
            codes = {catalogue().graph[axis].current(code) for code in codes}
        if len(codes) == 1:
            code_by_name[name] = codes.pop()
    return code_by_name


@transaction.atomic
def save_correspondences(*, curator: Actor, correspondences: Sequence[Correspondence]) -> None:
    """Add them, or replace the match type of those already here."""
    require(curator, Permission.CURATE)
    term_ids = catalogue().ids
    # One statement cannot write a row twice, so the last of two that join the same things wins.
    by_ends = {_ends_of(correspondence): correspondence for correspondence in correspondences}
    rows = [
        Crosswalk(
            term_id=term_ids[correspondence.axis, correspondence.code],
            match=correspondence.match,
            system=correspondence.system,
            target=correspondence.target,
            target_label=correspondence.target_label,
            source=correspondence.source,
        )
        for correspondence in by_ends.values()
    ]
    Crosswalk.objects.bulk_create(
        rows,
        batch_size=ROWS_AN_INSERT,
        update_conflicts=True,
        unique_fields=["term", "system", "target"],
        update_fields=["match", "target_label", "source"],
    )
    audit.record(curator, "crosswalks.changed", Installation.current())
    counters.advance(CROSSWALKS)


@transaction.atomic
def replace_correspondence(
    *, curator: Actor, row_id: int, by: Sequence[Correspondence], confirmed: bool = False
) -> None:
    """The row stays if one of them still joins the same two things."""
    row = Crosswalk.objects.filter(pk=row_id).first()
    save_correspondences(curator=curator, correspondences=by)
    if row is None:
        confirm(
            "Someone has removed or replaced this mapping. Saving adds yours as a new one.",
            confirmed=confirmed,
        )
    elif _ends_of(_as_value(row)) not in map(_ends_of, by):
        remove_correspondence(curator=curator, row=row)


@transaction.atomic
def remove_correspondence(*, curator: Actor, row: Crosswalk) -> None:
    require(curator, Permission.CURATE)
    audit.record(curator, "crosswalk.removed", row.term)
    row.delete()
    counters.advance(CROSSWALKS)


def _as_value(row: Crosswalk) -> Correspondence:
    return Correspondence(
        axis=row.term.axis.name,
        code=row.term.code,
        match=MatchType(row.match),
        system=row.system,
        target=row.target,
        target_label=row.target_label,
        source=row.source,
    )


def _ends_of(correspondence: Correspondence) -> tuple[str, str, str, str]:
    """Our term and the outside class. No two rows have the same."""
    return correspondence.axis, correspondence.code, correspondence.system, correspondence.target
