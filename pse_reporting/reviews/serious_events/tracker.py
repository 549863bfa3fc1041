"""The tracker: a row for each serious event, whatever its date, until all the work on it is finished."""

from dataclasses import dataclass
from datetime import date
from typing import Any

import numpy as np
from django.db.models import F, Q, QuerySet, TextField, Value
from django.db.models.functions import Coalesce

from pse_reporting.accounts.models import User
from pse_reporting.accounts.permissions import Permission, require
from pse_reporting.events.harm import IS_SERIOUS, harm_to_act_on
from pse_reporting.events.id_sets import ids_of
from pse_reporting.events.listing import newest_first, tagged_under
from pse_reporting.events.models import Event, Status
from pse_reporting.events.routes.marks import terms_for_officers
from pse_reporting.events.sight.scope import InDatabase, Scope
from pse_reporting.events.visibility import events_in, overseen_by, scope_of
from pse_reporting.remembering import remembering
from pse_reporting.reviews.models import BoardSummary, CandourStage
from pse_reporting.reviews.serious_events.progress import Part, Work, work_on
from pse_reporting.taxonomy.catalogue import catalogue

# An event's summary for the board, to annotate it with.
WRITTEN_SUMMARY = Coalesce("board_summary__text", Value(""), output_field=TextField())


@dataclass(frozen=True)
class Row:
    """An executive's has no id, day or unit, since they could point to the patient."""

    reference: str
    harm: str
    summary: str
    parts: list[Part]
    event_id: int | None = None
    day: date | None = None
    unit: str = ""

    @property
    def is_overdue(self) -> bool:
        return any(part.is_overdue for part in self.parts)

    def without_details(self) -> "Row":
        return Row(self.reference, self.harm, self.summary, self.parts)


def serious_among(events: QuerySet[Event]) -> QuerySet[Event]:
    """Those with moderate harm or worse, or a confirmed term that always goes to an officer.

    What arose in another organisation is left out. So is imported history, unless it came owing candour.
    """
    taxonomy = catalogue()
    is_serious = IS_SERIOUS | tagged_under(terms_for_officers(taxonomy), taxonomy)
    is_history = Q(batch__isnull=False, status=Status.CLOSED, triaged_on=None)
    owes_candour = Q(pk__in=CandourStage.objects.filter(outcome="").values("event"))
    return events.filter(is_serious, ~is_history | owes_candour, arose_outside=False)


def reported_to(scope: Scope, *, uncounted: bool = False) -> QuerySet[Event]:
    """The events of which someone reads the summaries, as their officer or as an executive."""
    return events_in(scope.for_figures().as_officer(), uncounted=uncounted)


@remembering()
def tracker(user: User, *, finished: bool = False) -> list[Row]:
    """The oldest first. With `finished`, the rows that have left it instead, the newest first."""
    require(user, Permission.READ_BOARD_PACK)
    scope = scope_of(user)
    serious = serious_among(reported_to(scope))
    work = work_on(ids_of(serious))
    rows = []
    for event in _to_make_rows_of(serious):
        if work[event.pk].is_finished == finished:
            row = _row(event, event.written, work[event.pk])
            rows.append(row if scope.oversees(event) else row.without_details())
    return rows[::-1] if finished else rows


@dataclass(frozen=True)
class PressingRows:
    rows: list[Row]  # The oldest first.
    total: int  # How many there would be with no limit.


@remembering()
def most_pressing(user: User, unit_ids: frozenset[int | None], most: int) -> PressingRows:
    """The tracker's rows of the events that the user oversees: those with overdue work, and then the newest.

    With `unit_ids`, only the events that were found or arose on those units.
    """
    require(user, Permission.READ_BOARD_PACK)
    serious = serious_among(overseen_by(user))
    if unit_ids:
        serious = serious.filter(InDatabase().on_units(unit_ids))
    newest_ids = list(newest_first(serious).values_list("pk", flat=True))
    work = work_on(np.array(newest_ids, np.int64))
    finished_ids = {event_id for event_id, done in work.items() if done.is_finished}
    overdue_ids = {event_id for event_id, done in work.items() if done.is_overdue}

    followed_ids = [event_id for event_id in newest_ids if event_id not in finished_ids]
    followed_ids.sort(key=lambda event_id: event_id not in overdue_ids)
    events = _to_make_rows_of(Event.objects.filter(pk__in=followed_ids[:most]))
    return PressingRows([_row(event, event.written, work[event.pk]) for event in events], len(followed_ids))


def _to_make_rows_of(events: QuerySet[Event]) -> QuerySet[Any]:
    """The oldest first, each with its summary as `written`."""
    with_summaries = events.select_related("unit").annotate(written=WRITTEN_SUMMARY)
    return with_summaries.order_by(F("day").asc(nulls_first=True), "pk")


def _row(event: Event, summary: str, work: Work) -> Row:
    harm = harm_to_act_on(event)
    return Row(
        reference=event.reference,
        harm=str(Event(harm=harm).get_harm_display()) or "Not graded",
        summary=summary,
        parts=work.parts,
        event_id=event.pk,
        day=event.day,
        unit=event.unit.name if event.unit else "",
    )


def summary_of(event: Event) -> BoardSummary:
    """The stored one, or else an empty one that is not saved."""
    return BoardSummary.objects.filter(event=event).first() or BoardSummary(event=event)
