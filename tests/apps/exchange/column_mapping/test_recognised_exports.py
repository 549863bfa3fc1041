"""Real exports of other systems are imported with no help."""

import csv
import io
from datetime import date

import pytest
from django.core import mail
from python_calamine import CalamineWorkbook

from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.models import Event, Lesson
from pse_reporting.reviews.duties.rules import add_starter_rules
from pse_reporting.reviews.triage.new_events import route_events
from pse_reporting.taxonomy.catalogue import catalogue
from tests.apps.exchange.files import import_file
from tests.support import reference_data


def stored():
    return {event.reference: event for event in Event.objects.prefetch_related("reports")}


def words(text):
    return str(text).split()


def test_the_maude_export_needs_no_help():
    path = reference_data("spreadsheets") / "maude_export.xlsx"
    import_file(path)
    sheet = CalamineWorkbook.from_path(path).get_sheet_by_index(0, load_merged_cells=False)
    headings, *rows = sheet.to_python()
    events = stored()
    assert len(events) == len(rows) == 138
    for cells in rows:
        row = dict(zip(headings, cells, strict=True))
        day = row["Event Date"]
        # One row is only the end of the narrative above it.
        event = events.get(row["Report Number"]) or events["2135147-2025-00705"].duplicates.get()
        assert words(event.report.narrative) == words(row["Event Text"])
        assert event.occurred_on == (day.date() if day else None)


def test_the_asrs_export_has_two_header_rows():
    path = reference_data("spreadsheets") / "asrs_two_header_rows.csv"
    import_file(path)
    _groups, headings, *rows = csv.reader(io.StringIO(path.read_text("utf-8")))
    rows = [row for row in rows if "".join(row).strip()]
    events = stored()
    assert len(events) == len(rows)
    for row in rows:
        reference = row[0]
        year_and_month = row[1]
        assert words(events[reference].report.narrative) == words(row[headings.index("Narrative")])
        assert events[reference].occurred_on == date.fromisoformat(year_and_month + "01")


@pytest.fixture
def datix_rows():
    """The rows of a Datix export, which has been imported twice."""
    add_starter_rules(OPERATOR)
    path = reference_data("spreadsheets") / "datix_export_masked.csv"
    import_file(path)
    import_file(path)
    route_events()
    return list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig"))))


def test_the_datix_export_brings_each_report_once_with_its_category(datix_rows):
    terms = catalogue()
    events = list(Event.objects.order_by("pk"))
    assert len(events) == len(datix_rows)
    for event, row in zip(events, datix_rows, strict=True):
        assert words(event.report.narrative) == words(row["What Happened?"])
        assert f"{event.occurred_on:%d/%m/%Y}" == row["Incident Date"]
        tags = [terms.terms[term_id] for term_id in event.term_ids()]
        (category,) = [tag for tag in tags if tag.axis.name == "Category"]
        path = [words(step.label.lower()) for step in terms.graph["Category"].path(category.code)]
        assert path == [words(row[name].lower()) for name in ("Category", "Sub Category") if row[name]]


def test_the_datix_export_arrives_closed_and_tells_nobody(datix_rows):
    for event in Event.objects.all():
        assert event.status == "closed"
        assert not event.deadlines.exists()
    assert not mail.outbox


def test_the_lessons_of_the_datix_export_arrive_unpublished(datix_rows):
    assert Lesson.objects.exists()
    assert not Lesson.objects.exclude(published_on=None)
