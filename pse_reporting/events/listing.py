"""Ordering and narrowing lists of events, and fetching what is shown with each."""

from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import Exists, F, OuterRef, Prefetch, Q, QuerySet

from pse_reporting.accounts.models import User
from pse_reporting.accounts.permissions import Visitor
from pse_reporting.events.lessons import published_lessons
from pse_reporting.events.models import Annotation, Event, Lesson, Report, Source
from pse_reporting.events.sight.report_parts import readable_attachments, readable_messages
from pse_reporting.events.sight.scope import Scope
from pse_reporting.events.visibility import overseen_by, scope_of
from pse_reporting.taxonomy.catalogue import Catalogue, catalogue
from pse_reporting.taxonomy.models import Term


def with_details(events: QuerySet[Event]) -> QuerySet[Event]:
    """Everything that a list shows, in a fixed number of queries."""
    return events.select_related("unit__site", "arose_on").prefetch_related(
        Prefetch("reports", Report.objects.select_related("reporter")),
        "annotations",
        "people",
        Prefetch("lessons", published_lessons()),
    )


def conversation_for(scope: Scope, path: str = "") -> list[Prefetch[Any]]:
    """The messages and files that this reader may see, to prefetch with the reports at the lookup `path`."""
    return [
        Prefetch(f"{path}messages", readable_messages(scope).select_related("author")),
        Prefetch(f"{path}attachments", readable_attachments(scope).defer("data")),
    ]


def untagged_events(officer: User) -> QuerySet[Event]:
    return overseen_by(officer).filter(~is_tagged())


def newest_first(events: QuerySet[Event]) -> QuerySet[Event]:
    return events.order_by(F("day").desc(nulls_last=True), "-pk")


def tagged_under(terms: Iterable[Term], known: Catalogue | None = None) -> Q:
    """The events that have one of these terms, or a term under it."""
    return Q(pk__in=tags_under(terms, known).values("event"))


def tags_under(terms: Iterable[Term], known: Catalogue | None = None) -> QuerySet[Annotation]:
    known = known or catalogue()
    term_ids = known.ids_under(terms)
    return Annotation.objects.filter(removed_at=None, term__in=term_ids)


def is_tagged() -> Exists:
    """By a person or an import. The unit's own terms do not count."""
    return Exists(
        Annotation.objects.filter(event=OuterRef("pk"), removed_at=None).exclude(source=Source.UNIT)
    )


def find_by_reference(events: QuerySet[Event], typed: Collection[str]) -> dict[str, Event]:
    """By what was typed, those of the events that have it as their reference. It may be in lower case."""
    in_capitals = [reference.upper() for reference in typed]
    by_reference = events.in_bulk([*typed, *in_capitals], field_name="reference")
    found = {}
    for reference in typed:
        event = by_reference.get(reference) or by_reference.get(reference.upper())
        if event:
            found[reference] = event
    return found


def with_whole_reports(events: QuerySet[Event], reader: Visitor) -> QuerySet[Event]:
    """As `with_details`, and also the answers, messages and files that this reader may see."""
    conversation = conversation_for(scope_of(reader), "reports__")
    return with_details(events).prefetch_related("reports__answers", *conversation)


def events_covered_by(officer: User, lesson: Lesson) -> list[Event]:
    """Those of the lesson's events that the officer oversees. One that is not yet saved has none."""
    if not lesson.pk:
        return []
    return list(with_details(overseen_by(officer)).filter(lessons=lesson))
