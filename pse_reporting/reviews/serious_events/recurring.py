"""Checking whether a serious event has happened again."""

from datetime import timedelta

import numpy as np
from django.core.exceptions import ValidationError

from ontology import AxisKind
from pse_reporting.accounts.models import User, today
from pse_reporting.audit import editing
from pse_reporting.audit import log as audit
from pse_reporting.events.models import Event
from pse_reporting.events.selection import Selection
from pse_reporting.events.visibility import visible_to
from pse_reporting.reviews.corrective_actions.aims import aims_of
from pse_reporting.reviews.models import RecurrenceCheck
from pse_reporting.reviews.serious_events.progress import Work, work_on
from pse_reporting.reviews.triage.handling import handling
from pse_reporting.taxonomy.catalogue import catalogue


def later_and_alike(event: Event) -> Selection | None:
    """The events since its day with its tags for what went wrong. None if it has no such tag, or no day."""
    taxonomy = catalogue()
    tags = dict.fromkeys(taxonomy.current(term_id) for term_id in event.term_ids())
    subjects = tuple(term for term in tags if term.axis.kind == AxisKind.SUBJECT)
    if not (subjects and event.day):
        return None
    return Selection(terms=subjects, since=event.day + timedelta(days=1))


def check_recurrence(
    *, officer: User, event: Event, has_recurred: bool, note: str = "", confirmed: bool = False
) -> None:
    with handling(officer, event, as_officer=True):
        if not has_recurred:
            _check_it_may_be_cleared(officer, _work_on(event), confirmed)
        finding = {"has_recurred": has_recurred, "checked_on": today()}
        RecurrenceCheck.objects.update_or_create(event=event, defaults=finding)
        words = "It has happened again." if has_recurred else "It has not happened again."
        audit.record(officer, "event.recurrence_checked", event, detail=f"{words} {note}".strip())


def _work_on(event: Event) -> Work:
    return work_on(np.array([event.pk]))[event.pk]


def _check_it_may_be_cleared(officer: User, work: Work, confirmed: bool) -> None:
    if not work.is_ready_for_check:
        raise ValidationError(
            "It is too early to say that it has not happened again. First finish its review, "
            "or choose no further review, and have its actions verified."
        )
    # The database is asked, since the event's lock must not be held while the index catches up.
    counts = [
        visible_to(officer).filter(aim.condition(), day__gt=aim.done_on).count()
        for aim in aims_of(work.actions).values()
        if aim.done_on and aim.planned_terms
    ]
    count = max(counts, default=0)
    if count:
        warning = f"Since an action was done, events that it should prevent have been reported: {count}."
        editing.confirm(warning, confirmed=confirmed)
