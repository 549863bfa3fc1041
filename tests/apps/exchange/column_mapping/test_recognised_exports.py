import csv
import io
import zipfile
from datetime import date

import pytest
import xlsxwriter
from django.core import mail
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from python_calamine import CalamineWorkbook

from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.models import Event, Lesson
from pse_reporting.exchange.imports.uploads import run_uploads
from pse_reporting.exchange.models import Upload
from pse_reporting.reviews.duties.rules import add_starter_rules
from pse_reporting.reviews.triage.new_events import route_events
from pse_reporting.taxonomy.catalogue import catalogue
from tests.support import reference_data

LOG = """Ward log;;;;
;;;;
Nr;When;Type;Outcome;Story
1;03/04/2021;Bed fall;Bruise;Slid off the bed
2;05/04/2021;Fall from bed;None;Found on the floor
"""


def load(path, *arguments):
    call_command("import_reports", str(path), *arguments, stdout=io.StringIO(), stderr=io.StringIO())


def stored():
    return {event.reference: event for event in Event.objects.prefetch_related("reports")}


def words(text):
    return str(text).split()


def test_the_maude_export_needs_no_help():
    load(path := reference_data("spreadsheets") / "maude_export.xlsx")
    headings, *rows = (
        CalamineWorkbook.from_path(path).get_sheet_by_index(0, load_merged_cells=False).to_python()
    )
    events = stored()
    assert len(events) == len(rows) == 138
    for row in (dict(zip(headings, row, strict=True)) for row in rows):
        day = row["Event Date"]
        # One row is only the end of the narrative above it.
        event = events.get(row["Report Number"]) or events["2135147-2025-00705"].duplicates.get()
        assert words(event.report.narrative) == words(row["Event Text"])
        assert event.occurred_on == (day.date() if day else None)


def test_the_asrs_export_has_two_header_rows():
    load(path := reference_data("spreadsheets") / "asrs_two_header_rows.csv")
    _, headings, *rows = csv.reader(io.StringIO(path.read_text("utf-8")))
    rows, events = [row for row in rows if "".join(row).strip()], stored()
    assert len(events) == len(rows)
    for row in rows:
        assert words(events[row[0]].report.narrative) == words(row[headings.index("Narrative")])
        assert events[row[0]].occurred_on == date.fromisoformat(row[1] + "01")


def test_the_datix_export_brings_its_categories_and_lessons():
    add_starter_rules(OPERATOR)
    for _ in range(2):
        load(path := reference_data("spreadsheets") / "datix_export_masked.csv")
    route_events()
    rows, terms = list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig")))), catalogue()
    events = list(Event.objects.order_by("pk"))
    assert len(events) == len(rows)
    for event, row in zip(events, rows, strict=True):
        assert words(event.report.narrative) == words(row["What Happened?"])
        assert f"{event.occurred_on:%d/%m/%Y}" == row["Incident Date"]
        (tag,) = [terms.terms[pk] for pk in event.term_ids() if terms.terms[pk].axis.name == "Category"]
        path = [words(step.label.lower()) for step in terms.graph["Category"].path(tag.code)]
        assert path == [words(row[name].lower()) for name in ("Category", "Sub Category") if row[name]]
        assert event.status == "closed" and not event.deadlines.exists()
    assert Lesson.objects.exists() and not Lesson.objects.exclude(published_on=None) and not mail.outbox


def test_a_file_is_mapped_checked_imported_remembered_and_undone(cast, browser, term, pse):
    officer = browser(cast.officer)
    page = officer.post(
        "/imports/", {"file": SimpleUploadedFile("log.csv", LOG.encode("utf-16"))}, follow=True
    )
    assert "Slid off the bed" in page.text
    url, roles = (
        f"/imports/{Upload.objects.get().pk}/",
        ["id", "occurred_on", "axis:Safety target", "harm", "narrative"],
    )

    def check(**more):
        page = officer.post(
            url + "columns/", {f"column-{n}": role for n, role in enumerate(roles)} | more, follow=True
        )
        meant = {"Bed fall": "Fall from bed", "Bruise": "mild"}
        chosen = {
            f"value-{n}": meant[v.text]
            for *_, own in page.context["groups"]
            for n, v in own
            if v.text in meant
        }
        officer.post(url + "values/", chosen)
        run_uploads()
        return officer.get(url).text

    assert "Row 4, column “When”" in check()
    assert "ready to import" in check(date_order="dmy") and not Event.objects.exists()
    officer.post(url, {"do": "import"})
    run_uploads()
    event = stored()["1"]
    assert (event.occurred_on, event.harm, event.term_ids()) == (date(2021, 4, 3), "mild", [term("ST13").pk])
    assert event.report.other_columns == {"Type": "Bed fall", "Outcome": "Bruise"}

    pse("import_reports", LOG + "3;06/04/2021;BED FALL;bruise;Another\n", "--mapping", "log.csv")
    assert stored()["3"].harm == "mild"
    asked = officer.post(url, {"do": "undo"})
    officer.post(url, {"do": "undo", "agreed_to": asked.context["agreed_to"]})
    run_uploads()
    assert list(stored()) == ["3"]


@pytest.mark.parametrize("trap", ["far cell", "bomb", "cut short"])
def test_a_trapped_or_damaged_workbook_is_refused(tmp_path, trap):
    with xlsxwriter.Workbook(path := tmp_path / "trap.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_row(0, 0, ["id", "narrative"])
        sheet.write_row(*((1_000_000, 16_000) if trap == "far cell" else (1, 0)), ["1", "Text"])
    if trap == "bomb":
        with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as package:
            package.writestr("xl/padding.xml", b" " * 50_000_000)
    if trap == "cut short":
        path.write_bytes(path.read_bytes()[:2_000])
    with pytest.raises(
        CommandError, match={"far cell": "too many cells", "bomb": "unpacks", "cut short": "damaged"}[trap]
    ):
        load(path)
    assert not Event.objects.exists()


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_an_export_obeys_visibility_keeps_text_as_text_and_imports_back(
    cast, units, file, browser, tmp_path, kind
):
    told = file("ST13", narrative='=HYPERLINK("x")\nSecond line; “quoted”', harm="mild")
    file(unit=units.birch, narrative="Another ward's")
    before = (told.reference, told.report.narrative, told.harm, told.unit_id, told.occurred_on)
    (path := tmp_path / f"events.{kind}").write_bytes(
        browser(cast.manager).get(f"/events/export/?format={kind}").getvalue()
    )
    if kind == "xlsx":
        assert b"<f>" not in zipfile.ZipFile(path).read("xl/worksheets/sheet1.xml")
    else:
        assert "'=HYPERLINK" in path.read_text("utf-8")
    Event.objects.all().delete()
    load(path)
    again = Event.objects.get()
    assert (again.reference, again.report.narrative, again.harm, again.unit_id, again.occurred_on) == before
    assert catalogue().tags(again.term_ids())["Safety target"] == ["ST13"]


def test_no_cell_of_an_untidy_file_is_dropped(pse):
    pse(
        "import_reports",
        "id,narrative,narrative (continued),harm,\nA,Fell,in the bay,None,see note\nTotal: 1,,,,\n",
    )
    report = Event.objects.get().report
    assert (report.narrative, report.other_columns) == ("Fell in the bay", {"Column 5": "see note"})


def test_an_imported_lesson_is_exported_to_officers_alone(cast, units, pse, browser):
    pse("import_reports", "id,narrative,unit,lesson\n1,Fell,Alder,UNPUBLISHED\n")
    for user, reads in [(cast.officer, True), (cast.manager, False)]:
        exported = browser(user).get("/events/export/").getvalue()
        assert b"Fell" in exported and (b"UNPUBLISHED" in exported) == reads
