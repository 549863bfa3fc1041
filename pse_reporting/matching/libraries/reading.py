"""Reading the libraries' cases: their words, their embeddings and their terms."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from django.db import transaction
from django.db.models import QuerySet

from pse_reporting.chunks import chunks_of
from pse_reporting.jobs import counters
from pse_reporting.jobs.failures import forget_failures, noting_failure, try_again
from pse_reporting.jobs.leases import Lease, LeaseLostError, lease
from pse_reporting.jobs.waking import wake_worker
from pse_reporting.matching.libraries.agreeing_terms import AgreeingTerms
from pse_reporting.matching.libraries.keeping import (
    discard_abandoned_libraries,
    libraries,
    note_changed_cases,
)
from pse_reporting.matching.libraries.models import Library, OutsideCase
from pse_reporting.matching.text import loaded_models
from pse_reporting.matching.text.cases import as_text, suggestions_to_match_on
from pse_reporting.matching.text.name_guard import public_passage
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.crosswalks import CROSSWALKS

_JOB = "reading the libraries"
_CASES_A_TRANSACTION = 100
_SECONDS_A_TURN = 5


def read_libraries(*, wait: bool = False) -> bool:
    """Work for one turn, so that a large library holds up no other job. Return whether anything was owed."""
    discard_abandoned_libraries()
    try_again(_JOB, do_items=_owe_again)
    if not libraries().exists() or loaded_models.suggester() is None:
        return False
    means = _means_of_reading()
    owed = libraries().exclude(read_with=means)
    if not owed.exists():
        return False
    deadline = time.monotonic() + _SECONDS_A_TURN
    with lease(_JOB, wait=wait) as held, suppress(LeaseLostError):
        if held is None:
            return True
        for library in owed:
            if not _read_until(deadline, library, means, held):
                wake_worker()
                break
    return True


def finish_reading_libraries(progress: Callable[[int], None] | None = None) -> None:
    """Do all that is owed, sharing it with any worker. `progress` is told how many cases still wait."""
    while read_libraries(wait=True):
        if progress:
            progress(outdated_cases().count())


def outdated_cases() -> QuerySet[OutsideCase]:
    """Those that are unread, or were read before the suggester or the crosswalks last changed."""
    means = _means_of_reading()
    outdated_libraries = libraries().exclude(read_with=means)
    return OutsideCase.objects.shown().filter(library__in=outdated_libraries).exclude(read_with=means)


def unread_in(library: Library) -> int:
    """How many of its cases cannot be found yet."""
    return 0 if library.read_with else library.cases.shown().filter(read_with="").count()


def _owe_again(case_ids: list[int]) -> None:
    forget_failures(_JOB, case_ids)  # Some may have been removed.
    OutsideCase.objects.filter(pk__in=case_ids).update(read_with="")
    Library.objects.filter(cases__in=case_ids).update(read_with="")


def _means_of_reading() -> str:
    """The suggester has a new edition whenever the taxonomy, the dictionary or the embedder changes."""
    stored = loaded_models.stored_suggester()
    return f"{stored.edition if stored else 0} {counters.value(CROSSWALKS)}"


def _read_until(deadline: float, library: Library, means: str, held: Lease) -> bool:
    """Return whether all of its cases have now been read."""
    agreeing = AgreeingTerms(catalogue())
    waiting_ids = list(library.cases.shown().exclude(read_with=means).values_list("pk", flat=True))
    for ids in chunks_of(waiting_ids, _CASES_A_TRANSACTION):
        cases = list(OutsideCase.objects.filter(pk__in=ids))
        _fill_in(cases, agreeing)
        _save(cases, means, held)
        if time.monotonic() > deadline:
            return False
    with transaction.atomic():
        # An edition that was loaded meanwhile is still owed.
        libraries().filter(pk=library.pk, edition=library.edition).update(read_with=means)
        note_changed_cases(library)
    return True


def _fill_in(cases: Sequence[OutsideCase], agreeing: AgreeingTerms) -> None:
    suggester = loaded_models.suggester()
    assert suggester
    reader = loaded_models.reader()
    terms = catalogue()
    for case in cases:
        with noting_failure(_JOB, case.pk):
            whole = reader.read(case.matched_text)
            text = as_text(whole)
            case.words = text.words.tobytes()
            case.vector = text.vector.tobytes()
            case.term_ids = agreeing.ids_for(case.categories)
            untagged_axes = terms.axes.keys() - terms.tags(case.term_ids).keys()
            # Whoever loads a library chooses its words, and may not be someone who can read every report.
            public = public_passage(whole, suggester)
            case.suggestions = suggestions_to_match_on(suggester, public, terms, untagged_axes)


@transaction.atomic
def _save(cases: Sequence[OutsideCase], means: str, held: Lease) -> None:
    held.renew()
    for case in cases:
        OutsideCase.objects.filter(pk=case.pk).update(
            read_with=means,
            term_ids=case.term_ids,
            suggestions=case.suggestions,
            words=case.words,
            vector=case.vector,
        )
