"""Writing reports as a table that the import reads back. It never names a reporter."""

from collections.abc import Iterator
from datetime import date, time
from typing import Any

from django.db.models import QuerySet

from ontology.crosswalks import SYSTEMS
from ontology.tables import Writable, write_table
from ontology.text import squash
from pse_reporting.accounts.models import Installation
from pse_reporting.accounts.permissions import Actor
from pse_reporting.audit import log as audit
from pse_reporting.events.models import Event, Report
from pse_reporting.events.queries import with_details
from pse_reporting.events.visibility import scope_of
from pse_reporting.exchange.columns import headings
from pse_reporting.exchange.fhir import adverse_event
from pse_reporting.taxonomy.crosswalks import IMPLIED, correspondences_by_term
from pse_reporting.taxonomy.models import Question
from pse_reporting.taxonomy.queries import catalogue


def write_reports(out: Writable, actor: Actor, events: QuerySet[Event]) -> None:
    write_table(out, *export_table(actor, events))


def export_table(actor: Actor, events: QuerySet[Event]) -> tuple[list[str], Iterator[list[str]]]:
    """The headings and the rows. Imported columns could hold anything, so they are for officers only."""
    audit.record(actor, "reports.exported", Installation.current())
    terms, scope, outside = catalogue(), scope_of(actor), correspondences_by_term()
    heading = headings(terms.graph)
    del heading["reporter"]
    kept = (
        Report.objects.filter(event__in=events)
        .exclude(other_columns={})
        .values_list("other_columns", flat=True)
    )
    others = (
        list(dict.fromkeys(c for columns in kept.iterator() for c in columns))
        if scope.everything or scope.overseen
        else []
    )
    questions = list(
        Question.objects.filter(answers__report__event__in=events).select_related("term").distinct()
    )
    systems = SYSTEMS if outside else {}
    own = [*heading.values(), *terms.graph, *systems.values(), *map(str, questions)]
    taken = set(map(squash, own))

    def row(event: Event) -> list[str]:
        report, tags = event.report, terms.tags(event.term_ids())
        values = {"id": event.reference, "site": event.unit and event.unit.site}
        if not scope.oversees(event):
            values["lesson"] = ""  # unpublished
        answers = {answer.question_id: answer.value for answer in report.answers.all()}
        mapped = [
            each
            for pk in event.term_ids()
            for each in outside.get(terms.current(pk).pk, ())
            if each.match in IMPLIED
        ]
        return [
            *(
                _cell(
                    values[name]
                    if name in values
                    else getattr(event if hasattr(event, name) else report, name)
                )
                for name in heading
            ),
            *(";".join(tags.get(axis, ())) for axis in terms.graph),
            *(
                ";".join(dict.fromkeys(each.target_label for each in mapped if each.system == system))
                for system in systems
            ),
            *(answers.get(question.pk, "") for question in questions),
            *(report.other_columns.get(column, "") if scope.oversees(event) else "" for column in others),
        ]

    chosen = (
        with_details(events)
        .select_related("duplicate_of")
        .prefetch_related("reports__answers")
        .order_by("pk")
    )
    columns = [*own, *(f"{column} (as imported)" if squash(column) in taken else column for column in others)]
    return columns, map(row, chosen.iterator(chunk_size=1000))


def fhir_form(actor: Actor, event: Event) -> dict[str, Any]:
    audit.record(actor, "event.exported", event)
    return adverse_event(event, correspondences_by_term())


def _cell(value: object) -> str:
    if isinstance(value, date | time):
        return value.isoformat()
    return "yes" if value is True else str(value or "")
