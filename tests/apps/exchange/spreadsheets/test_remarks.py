"""What the reader of a table remarks reaches whoever gave the file, by each command and page."""

import io
from datetime import time

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from pse_reporting.accounts.models import Unit
from pse_reporting.events.models import Event
from pse_reporting.exchange.imports.uploads import run_uploads
from pse_reporting.exchange.models import Upload
from tests.support import reference_data

WORD = "Падение"
TABLES = {
    "import_reports": f"id,narrative\n1,{WORD}\n",
    "import_taxonomy": f"axis,code,label\nKind,K1,{WORD}\n",
    "import_dictionary": f"written,means,kind\npd,{WORD},abbreviation\n",
    "import_bed_days": f"unit,month,bed-days,note\nAlder,2025-02,9,{WORD}\n",
    "import_crosswalks": f"subject_id,predicate_id,object_id,comment\n,,,{WORD}\n",
    "similar": f"id,narrative\n1,{WORD}\n",
    "suggest": f"id,narrative\n1,{WORD}\n",
}


@pytest.fixture
def messages_of(tmp_path):
    """Runs a command on some bytes, and returns all that it says, its refusal included."""

    def run(command, data, *arguments):
        path = tmp_path / "input.csv"
        path.write_bytes(data)
        said = io.StringIO()
        try:
            call_command(command, str(path), *arguments, stdout=io.StringIO(), stderr=said)
        except CommandError as error:
            said.write(str(error))
        return said.getvalue()

    return run


def cyrillic_file(text):
    return SimpleUploadedFile("list.csv", text.encode("windows-1251"))


@pytest.fixture
def officer(cast, browser):
    return browser(cast.officer)


@pytest.fixture
def url(officer):
    officer.post("/imports/", {"file": cyrillic_file(f"id,narrative,harm\n1.2E+11,{WORD},#REF!\n")})
    return f"/imports/{Upload.objects.get().pk}/"


def check(officer, url):
    officer.post(url + "columns/", {"encoding": "windows-1251"})
    officer.post(url + "values/")
    run_uploads()


@pytest.mark.parametrize("command", TABLES)
def test_each_command_takes_an_encoding_and_shows_a_line(cast, messages_of, command):
    said = messages_of(command, TABLES[command].encode("windows-1251"), "--encoding", "windows-1251")
    assert "read as windows-1251" in said
    assert WORD in said


def test_an_unknown_encoding_is_refused(messages_of):
    assert "is not an encoding" in messages_of("import_reports", b"id", "--encoding", "klingon")


@pytest.mark.parametrize("command", TABLES)
def test_each_command_says_that_a_web_page_is_no_table(cast, messages_of, command):
    assert "This is a web page" in messages_of(command, b"<html><table></table></html>")


def test_the_preview_has_every_remark(officer, url):
    page = officer.get(url + "columns/").text
    assert "read as windows-1252" in page
    assert "“#REF!” in row 2, column “harm”" in page
    assert "“1.2E+11” in row 2, column “id”" in page


def test_the_encoding_that_is_chosen_in_the_preview_is_imported(officer, url):
    check(officer, url)
    officer.post(url, {"do": "import"})
    run_uploads()
    assert Event.objects.get().report.narrative == WORD


def test_an_encoding_that_cannot_be_right_leaves_the_file_as_it_was(officer, url):
    page = officer.post(url + "columns/", {"encoding": "utf-8"}).text
    assert "not in the encoding utf-8" in page
    assert Upload.objects.get().encoding == ""


def test_the_check_has_every_remark(officer, url):
    check(officer, url)
    page = officer.get(url).text
    assert WORD in page
    assert "#REF!" in page
    assert "1.2E+11" in page


def test_the_summary_that_outlasts_the_file_quotes_none_of_it(officer, url):
    check(officer, url)
    officer.post(url, {"do": "import"})
    run_uploads()
    page = officer.get(url).text
    assert "read as windows-1251" in page
    assert WORD not in page


def test_units_are_read_in_the_chosen_encoding(cast, browser):
    answers = {"file": cyrillic_file(f"site,unit\nNorth,{WORD}\n"), "encoding": "windows-1251"}
    browser(cast.admin).post(reverse("units"), answers)
    assert Unit.objects.filter(name=WORD).exists()


@pytest.mark.parametrize("page", ["units", "dictionary", "bed-days", "crosswalks", "load-terms"])
def test_each_page_shows_the_remarks(cast, browser, page):
    answers = {"file": cyrillic_file(f"a,b\n1,{WORD}\n"), "upload": ""}
    assert "read as windows-1252" in browser(cast.admin).post(reverse(page), answers, follow=True).text


def test_17_and_17_point_0_are_one_event(pse):
    pse("import_reports", "id,narrative\n17,Fell\n")
    pse("import_reports", "id,narrative\n17.0,Fell\n")
    assert Event.objects.get().reference == "17"


def test_an_event_that_was_stored_as_17_point_0_is_not_doubled(pse):
    pse("import_reports", "id,narrative\n17,Fell\n")
    Event.objects.update(reference="17.0")
    pse("import_reports", "id,narrative\n17.0,Fell\n")
    assert Event.objects.get().reference == "17.0"


def test_rows_that_share_a_mangled_id_are_not_taken_for_one_event(pse):
    with pytest.raises(CommandError, match="mangled"):
        pse("import_reports", "id,narrative\n1.2E+11,Fell\n1.2E+11,Wrong dose\n")


def test_minutes_after_midnight_are_read_among_times_that_are_numbers(pse):
    pse(
        "import_reports", "id,occurred_on,occurred_at,narrative\n1,2025-01-02,5,Fell\n2,2025-01-02,257,Slid\n"
    )
    assert {event.report.occurred_at for event in Event.objects.all()} == {time(0, 5), time(2, 57)}


def test_a_leading_quotation_mark_is_kept(messages_of):
    folder = reference_data("failing")
    data = (folder / "leading-quote.txt").read_bytes()
    messages_of("import_reports", data, "--mapping", str(folder / "leading-quote.mapping.json"))
    assert {event.report.narrative for event in Event.objects.all()} == {
        '"DOOR OPEN" WAS SHOWN AND THE PUMP STOPPED.',
        "A BED RAIL DROPPED.",
    }
