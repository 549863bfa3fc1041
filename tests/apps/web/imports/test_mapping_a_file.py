"""A file with headings of its own is mapped, checked, imported and undone in the browser."""

from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from pse_reporting.events.models import Event
from pse_reporting.exchange.imports.uploads import run_uploads
from pse_reporting.exchange.models import Upload
from tests.apps.importing import typed_values

LOG = """Ward log;;;;
;;;;
Nr;When;Type;Outcome;Story
1;03/04/2021;Bed fall;Bruise;Slid off the bed
2;05/04/2021;Fall from bed;None;Found on the floor
"""
LONGER_LOG = LOG + "3;06/04/2021;BED FALL;bruise;Another\n"
ROLES = ["id", "occurred_on", "axis:Safety target", "harm", "narrative"]


@pytest.fixture
def officer(cast, browser):
    return browser(cast.officer)


@pytest.fixture
def preview(officer):
    file = SimpleUploadedFile("log.csv", LOG.encode("utf-16"))
    return officer.post("/imports/", {"file": file}, follow=True)


@pytest.fixture
def url(preview):
    return f"/imports/{Upload.objects.get().pk}/"


@pytest.fixture
def imported(officer, url):
    check(officer, url, date_order="dmy")
    officer.post(url, {"do": "import"})
    run_uploads()


def choose_columns(client, url, roles, date_order=""):
    answers = {f"column-{position}": role for position, role in enumerate(roles)}
    answers["date_order"] = date_order
    return client.post(url + "columns/", answers, follow=True)


def check(client, url, date_order=""):
    values_page = choose_columns(client, url, ROLES, date_order)
    client.post(url + "values/", typed_values(values_page, {"Bed fall": "Fall from bed", "Bruise": "mild"}))
    run_uploads()
    return client.get(url).text


def test_the_first_rows_are_previewed(preview):
    assert "Slid off the bed" in preview.text


def test_an_unclear_date_is_named_by_row_and_column(officer, url):
    assert "Row 4, column “When”" in check(officer, url)


def test_a_check_writes_nothing(officer, url):
    assert "ready to import" in check(officer, url, date_order="dmy")
    assert not Event.objects.exists()


def test_a_sub_category_goes_with_the_category_before_it(officer, url):
    choose_columns(officer, url, ["id", "keep", "new:Type", "sub", "narrative"])
    assert Upload.objects.get().mapping["columns"]["Outcome"] == "under:Type"


def test_a_sub_category_needs_a_category(officer, url):
    page = choose_columns(officer, url, ["id", "keep", "keep", "sub", "narrative"])
    assert "Map a column to a category first" in page.text


def test_the_chosen_meanings_are_imported(imported, term):
    event = Event.objects.get(reference="1")
    assert event.occurred_on == date(2021, 4, 3)
    assert event.harm == "mild"
    assert event.term_ids() == [term("ST13").pk]


def test_the_files_own_words_are_kept(imported):
    assert Event.objects.get(reference="1").report.other_columns == {"Type": "Bed fall", "Outcome": "Bruise"}


def test_the_command_can_use_the_mapping_by_the_files_name(imported, pse):
    pse("import_reports", LONGER_LOG, "--mapping", "log.csv")
    assert Event.objects.get(reference="3").harm == "mild"


def test_undoing_leaves_the_reports_of_a_later_import(imported, officer, url, pse):
    pse("import_reports", LONGER_LOG, "--mapping", "log.csv")
    question = officer.post(url, {"do": "undo"})
    officer.post(url, {"do": "undo", "agreed_to": question.context["agreed_to"]})
    run_uploads()
    assert [event.reference for event in Event.objects.all()] == ["3"]


def test_a_file_can_be_discarded_before_it_is_imported(officer, url):
    officer.post(url, {"do": "discard"})
    assert not Upload.objects.exists()
