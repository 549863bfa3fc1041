"""Listing, filtering and searching events."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Exists, F, OuterRef, Prefetch, Q, QuerySet

from pse_reporting.events.models import Annotation, Event, Report, Source
from pse_reporting.events.sight.report_parts import readable_attachments, readable_messages
from pse_reporting.events.sight.scope import Scope
from pse_reporting.events.visibility import published_lessons
from pse_reporting.taxonomy.catalogue import Catalogue, catalogue
from pse_reporting.taxonomy.models import Term


def with_details(events: QuerySet[Event]) -> QuerySet[Event]:
    """Everything that a list shows, in a fixed number of queries."""
    return events.select_related("unit__site").prefetch_related(
        Prefetch("reports", Report.objects.select_related("reporter")),
        "annotations",
        Prefetch("lessons", published_lessons()),
    )


def conversation_for(scope: Scope, path: str = "") -> list[Prefetch[Any]]:
    """To prefetch with reports, which lie at `path`: the messages and files that this reader may see."""
    return [
        Prefetch(f"{path}messages", readable_messages(scope).select_related("author")),
        Prefetch(f"{path}attachments", readable_attachments(scope).defer("data")),
    ]


def with_conversation(reports: QuerySet[Report], scope: Scope) -> QuerySet[Report]:
    reports = reports.select_related("reporter", "event")
    return reports.prefetch_related("answers__question", *conversation_for(scope))


def newest_first(events: QuerySet[Event]) -> QuerySet[Event]:
    return events.order_by(F("day").desc(nulls_last=True), "-pk")


def tagged_under(terms: Iterable[Term], known: Catalogue | None = None) -> Q:
    known = known or catalogue()
    term_ids = [pk for term in terms for pk in known.descendant_ids(term)]
    return Q(pk__in=Annotation.objects.filter(removed_at=None, term__in=term_ids).values("event"))


def is_tagged() -> Exists:
    """By a person or an import. The unit's own terms do not count."""
    return Exists(
        Annotation.objects.filter(event=OuterRef("pk"), removed_at=None).exclude(source=Source.UNIT)
    )
