"""Adding, updating, describing and removing libraries."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, Q, QuerySet

from ontology.tables import refusal
from ontology.text import fold
from pse_reporting.accounts.models import today
from pse_reporting.accounts.permissions import Actor, Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.audit.editing import confirm
from pse_reporting.chunks import chunks_of
from pse_reporting.jobs import counters
from pse_reporting.jobs.giving_way import giving_way
from pse_reporting.jobs.leases import Lease, lease
from pse_reporting.limits import CASES_A_LIBRARY, LIBRARIES
from pse_reporting.matching.libraries.models import Library, OutsideCase

LIBRARY_CHANGES = "libraries"  # The name of the counter that advances whenever a search must see a change.

_LOADING = "loading a library"
_CASES_A_TRANSACTION = 500
_FROM_THE_FILE = (
    "reference",
    "year",
    "harm",
    "title",
    "what_happened",
    "what_was_done",
    "what_helped",
    "link",
    "credit",
    "actions",
    "categories",
)


@dataclass
class Difference:
    """What a load did to a library's cases."""

    added: int = 0
    changed: int = 0
    unchanged: int = 0
    removed: int = 0

    @property
    def total(self) -> int:
        return self.added + self.changed + self.unchanged

    def __str__(self) -> str:
        return (
            f"{self.added:,} added, {self.changed:,} changed, "
            f"{self.unchanged:,} unchanged and {self.removed:,} removed"
        )


def libraries() -> QuerySet[Library]:
    return Library.objects.exclude(edition=Library.HIDDEN)


def library_named(name: str) -> Library | None:
    """In any letter case."""
    return next((library for library in libraries() if fold(library.name) == fold(name)), None)


def note_changed_cases(library: Library) -> None:
    """In the transaction that changes which of them a search can find."""
    counters.advance(LIBRARY_CHANGES)
    counters.advance(changes_to_cases_of(library))


def changes_to_cases_of(library: Library) -> str:
    """The name of a counter."""
    return f"library {library.pk}"


def store_library(*, officer: Actor, library: Library, cases: Iterable[OutsideCase]) -> Difference:
    """Make these unsaved cases the library's whole contents, or change nothing. The library may be new."""
    require(officer, Permission.REVIEW)
    with _alone() as held:
        _check(library)
        if library.pk is None:
            library.save()
        library.refresh_from_db(fields=["edition"])
        difference = _write_next_edition(library, cases, held)
        if not difference.total:
            raise refusal("The file has no cases.")
        _show_next_edition(officer, library, difference, held)
    return difference


@transaction.atomic
def describe_library(*, officer: Actor, library: Library) -> None:
    """Save its name, source and terms of use."""
    require(officer, Permission.REVIEW)
    counters.advance(LIBRARY_CHANGES)  # It comes first, since its lock keeps two from taking one name.
    _check(library)
    library.save(update_fields=["name", "source", "terms_of_use"])
    audit.record(officer, "library.described", library)


def remove_library(*, officer: Actor, library: Library, confirmed: bool) -> None:
    require(officer, Permission.REVIEW)
    warning = f"This removes “{library}” and all its cases. Lessons that were adopted from it stay."
    confirm(warning, confirmed=confirmed)
    with _alone(), transaction.atomic():
        _require_still_here(library)
        Library.objects.filter(pk=library.pk).update(edition=Library.HIDDEN)
        audit.record(officer, "library.removed", library)
        counters.advance(LIBRARY_CHANGES)


def discard_abandoned_libraries() -> None:
    """What a load or a removal leaves if it is killed."""
    if Library.objects.filter(edition=Library.HIDDEN).exists():
        with lease(_LOADING) as held:
            if held:
                _discard_hidden(held)


@contextmanager
def _alone() -> Iterator[Lease]:
    """One load or removal runs at a time, so whatever is hidden before it or after it can go."""
    with lease(_LOADING, wait=True) as held, giving_way():
        assert held
        _discard_hidden(held)
        try:
            yield held
        finally:
            _discard_hidden(held)


def _check(library: Library) -> None:
    library.name = " ".join(library.name.split())
    library.clean_fields(exclude=["loaded_on"])
    namesake = library_named(library.name)
    if namesake and namesake.pk != library.pk:
        raise ValidationError({"name": "A library has this name. Choose another, or load that one again."})
    if library.pk:
        _require_still_here(library)
    elif libraries().count() >= LIBRARIES:
        raise ValidationError(f"There can be at most {LIBRARIES} libraries. Remove one first.")


def _require_still_here(library: Library) -> None:
    if not libraries().filter(pk=library.pk).exists():
        raise ValidationError("Someone has removed this library.")


def _write_next_edition(library: Library, cases: Iterable[OutsideCase], held: Lease) -> Difference:
    """A case that has not changed keeps its row, and so its address and its reading."""
    edition = library.edition + 1
    stored = library.cases.values_list("reference", "pk", "digest")
    unseen = {reference: (pk, digest) for reference, pk, digest in stored}
    replaced_ids = []
    difference = Difference()
    for chunk in chunks_of(cases, _CASES_A_TRANSACTION):
        new_cases = []
        for case in chunk:
            case.library = library
            case.added_in = edition
            case.digest = _digest_of(case)
            former_id, former_digest = unseen.pop(case.reference, (None, ""))
            if case.digest == former_digest:
                difference.unchanged += 1
                continue
            new_cases.append(case)
            if former_id:
                difference.changed += 1
                replaced_ids.append(former_id)
            else:
                difference.added += 1
        if difference.total > CASES_A_LIBRARY:
            raise refusal(f"A library can hold {CASES_A_LIBRARY:,} cases. Split the file among several.")
        with transaction.atomic():
            held.renew()
            OutsideCase.objects.bulk_create(new_cases)

    difference.removed = len(unseen)
    dropped_ids = [*replaced_ids, *(pk for pk, _digest in unseen.values())]
    for ids in chunks_of(dropped_ids, _CASES_A_TRANSACTION):
        with transaction.atomic():
            held.renew()
            OutsideCase.objects.filter(pk__in=ids).update(dropped_in=edition)
    return difference


@transaction.atomic
def _show_next_edition(officer: Actor, library: Library, difference: Difference, held: Lease) -> None:
    held.renew()
    library.edition += 1
    library.loaded_on = today()
    library.case_count = difference.total
    library.read_with = ""
    library.save()
    audit.record(officer, "library.loaded", library)
    note_changed_cases(library)


def _discard_hidden(held: Lease) -> None:
    edition = F("library__edition")
    hidden = OutsideCase.objects.filter(Q(added_in__gt=edition) | Q(dropped_in__lte=edition))
    for ids in chunks_of(list(hidden.values_list("pk", flat=True)), _CASES_A_TRANSACTION):
        with transaction.atomic():
            held.renew()
            OutsideCase.objects.filter(pk__in=ids).delete()
    OutsideCase.objects.filter(dropped_in__gt=edition).update(dropped_in=None)
    Library.objects.filter(edition=Library.HIDDEN).delete()


def _digest_of(case: OutsideCase) -> str:
    contents = json.dumps([getattr(case, name) for name in _FROM_THE_FILE])
    return hashlib.sha256(contents.encode()).hexdigest()
