"""Writing reports as the CSV that the import reads. It never names a reporter."""

from datetime import date, time

from django.db.models import QuerySet

from ontology.tables import Writable, write_table
from pse_reporting.events.models import Event, Report
from pse_reporting.events.queries import with_details
from pse_reporting.exchange.columns import headings
from pse_reporting.taxonomy.models import Question
from pse_reporting.taxonomy.queries import catalogue


def write_reports(out: Writable, events: QuerySet[Event], *, other_columns: bool = True) -> None:
    """Imported columns could hold anything, so they are for officers only."""
    terms = catalogue()
    heading = headings(terms.graph)
    del heading["reporter"]
    kept = (
        Report.objects.filter(event__in=events)
        .exclude(other_columns={})
        .values_list("other_columns", flat=True)
    )
    others = list(
        dict.fromkeys(column for columns in (kept.iterator() if other_columns else ()) for column in columns)
    )
    # An axis may have been added since under the name of a kept column.
    other_headings = [f"{column} (as imported)" if column in terms.graph else column for column in others]

    questions = list(
        Question.objects.filter(answers__report__event__in=events).select_related("term").distinct()
    )

    def row(event: Event) -> list[str]:
        report, tags = event.report, terms.tags(event.term_ids())
        values = {"id": event.reference, "site": event.unit and event.unit.site}
        answers = {answer.question_id: answer.value for answer in report.answers.all()}
        return [
            *(
                _cell(
                    values[field]
                    if field in values
                    else getattr(event if hasattr(event, field) else report, field)
                )
                for field in heading
            ),
            *(";".join(tags.get(axis, ())) for axis in terms.graph),
            *(answers.get(question.pk, "") for question in questions),
            *(report.other_columns.get(column, "") for column in others),
        ]

    rows = map(
        row,
        with_details(events).prefetch_related("reports__answers").order_by("pk").iterator(chunk_size=1000),
    )
    write_table(out, [*heading.values(), *terms.graph, *map(str, questions), *other_headings], rows)


def _cell(value: object) -> str:
    if isinstance(value, date | time):
        return value.isoformat()
    return "yes" if value is True else str(value or "")
