"""The export for outside use, which holds only what an officer has read and what may leave the hospital."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from django.db.models import QuerySet

from ontology import AxisKind
from ontology.tables import Writable, write_table
from pse_reporting.accounts.models import Installation, User
from pse_reporting.accounts.permissions import Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.events.listing import newest_first, with_details
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import overseen_by
from pse_reporting.limits import EVENTS_AN_OUTSIDE_EXPORT
from pse_reporting.privacy.marked_texts import Marked
from pse_reporting.privacy.names import MARK
from pse_reporting.privacy.scrubbing import pattern_of
from pse_reporting.taxonomy.catalogue import catalogue

_COLUMNS = ["year", "kind", "harm", "terms", "narrative"]


@dataclass(frozen=True)
class EventToRead:
    event: Event
    narrative: Marked


def events_to_read(officer: User, events: QuerySet[Event]) -> list[EventToRead]:
    """The newest of these events that the officer oversees, as many as one export holds."""
    require(officer, Permission.REVIEW)
    overseen = overseen_by(officer, uncounted=True).filter(pk__in=events.values("pk"))
    newest = list(newest_first(with_details(overseen))[:EVENTS_AN_OUTSIDE_EXPORT])
    narratives = Marked.each_of({str(event.pk): event.narrative for event in newest})
    return [EventToRead(event, narrative) for event, narrative in zip(newest, narratives, strict=True)]


def export_for_outside_use(
    out: Writable,
    *,
    officer: User,
    events: QuerySet[Event],
    read_ids: Collection[int],
    kept_keys: Collection[str],
    missed_phrases: Iterable[str],
) -> None:
    """Write as CSV those of the events that the officer has read.

    Each identifier that was found is replaced, unless its key is among `kept_keys`. So is each of the
    `missed_phrases`, which the officer saw and the check did not.
    """
    missed = pattern_of(missed_phrases)
    rows = []
    for read in events_to_read(officer, events.filter(pk__in=read_ids)):
        narrative = read.narrative.keeping(kept_keys)
        if missed:
            narrative = missed.sub(MARK, narrative)
        rows.append([*_facts_that_may_leave(read.event), narrative])
    write_table(out, _COLUMNS, rows)
    audit.record(officer, "reports.exported", Installation.current(), ["for outside use"])


def _facts_that_may_leave(event: Event) -> list[str]:
    """They include no reference, day or unit, nor the terms that follow from the unit."""
    year = str(event.day.year) if event.day else ""
    known_terms = catalogue()
    terms = [known_terms.current(term_id) for term_id in event.term_ids()]
    labels = [term.label for term in terms if term.axis.kind != AxisKind.UNIT]
    return [year, event.kind, event.harm, ";".join(labels)]
