"""`pse import_reports` and `pse export_reports`."""

import re
import sys
from datetime import date, time

import pytest
from django.core import mail
from django.core.management import CommandError, call_command

from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import visible_to
from pse_reporting.exchange.column_mapping.mapping import Mapping
from pse_reporting.exchange.column_mapping.past_reports import PastReports
from pse_reporting.exchange.imports.importing import import_reports
from pse_reporting.exchange.imports.uploads import open_sheet
from tests.apps.operations.past_reports import PAST


def test_an_import_keeps_dates_harm_and_units(pse, units):
    pse("import_reports", PAST)
    events = Event.objects.order_by("pk")
    assert [(event.reference, event.day, event.occurred_at, event.harm, event.unit) for event in events] == [
        ("17", date(2019, 3, 4), None, "mild", units.alder),
        ("18", None, None, "", None),
        ("19", date(2020, 11, 30), time(23, 30), "unknown", units.larch),
    ]


def test_an_import_sends_no_mail(pse, cast):
    pse("import_reports", PAST)
    assert not mail.outbox


def test_importing_a_file_again_adds_nothing(pse, units):
    pse("import_reports", PAST)
    pse("import_reports", PAST)
    assert sorted(event.reference for event in Event.objects.all()) == ["17", "18", "19"]


def test_a_dry_run_writes_nothing(pse, units):
    pse("import_reports", PAST, "--dry-run")
    assert not Event.objects.exists()


def test_an_unknown_mapping_is_refused(pse, units):
    with pytest.raises(CommandError, match="neither a file nor a saved mapping"):
        pse("import_reports", PAST, "--mapping", "no such mapping")


def test_a_missing_file_is_named(pse, tmp_path):
    with pytest.raises(CommandError, match=r"Cannot read .*missing\.csv"):
        pse("import_reports", None, str(tmp_path / "missing.csv"))


def test_every_error_is_named_and_nothing_is_written(pse, units):
    with pytest.raises(CommandError) as refusal:
        pse(
            "import_reports",
            PAST + "20,31 Feb 2020,A,Oak,awful,ST999,\n17,2019-03-05,Other text,,,,\n,,,,,ST13,\n",
        )
    places = [line.split(":")[0] for line in str(refusal.value).splitlines()[1:]]
    assert sorted(places) == [
        "Row 5, column “Safety target”",
        "Row 5, column “harm”",
        "Row 5, column “occurred_on”",
        "Row 6, column “id”",
        "Row 7, column “id”",
    ]
    assert not Event.objects.exists()


def test_another_report_under_a_used_id_is_not_swallowed(pse, units):
    pse("import_reports", PAST)
    with pytest.raises(CommandError, match=r"Row 2, column “id”: A different report"):
        pse("import_reports", "id,narrative\n17,From another ward's log\n")


def test_an_interrupted_import_shows_nothing_and_the_next_one_finishes(pse, term):
    text = "id,narrative\n" + "".join(f"{number},Text\n" for number in range(600))

    def interrupt(progress):
        if progress.stage == "writing":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        reports = PastReports(open_sheet(text.encode()), Mapping({"id": "id", "narrative": "narrative"}))
        import_reports(actor=OPERATOR, reports=reports, progress=interrupt)
    assert Event.objects.exists()
    assert not visible_to(OPERATOR)
    pse("import_reports", text)
    assert Event.objects.count() == visible_to(OPERATOR).count() == 600


def test_an_export_imports_to_the_same_export(pse, units, file):
    pse("import_reports", PAST)
    file("ST19", officers_only=True, approximate=True, immediate_action='@once,\n"quoted"', kind="near_miss")
    exported = pse("export_reports")
    assert "'=1+1" in exported
    assert "'-5 units given" in exported
    for event in Event.objects.all():
        Event.objects.filter(pk=event.pk).update(reference=f"old {event.pk}")
    pse("import_reports", exported)
    assert pse("export_reports").endswith(exported.split("\r\n", 1)[1])


def test_an_imported_reporters_name_reaches_officers_only(pse, cast, browser):
    pse("import_reports", "id,narrative,unit,Reported by\n1,Text,Alder,Jane Doe\n")
    page = f"/events/{Event.objects.get().pk}/"
    assert "Jane Doe" in browser(cast.officer).text(page)
    assert "Jane" not in browser(cast.manager).text(page) + pse("export_reports")


@pytest.mark.parametrize("is_a_terminal", [True, False])
def test_an_import_shows_a_bar_in_a_terminal_and_plain_lines_in_a_log(
    tmp_path, capsys, monkeypatch, is_a_terminal
):
    path = tmp_path / "log.csv"
    path.write_text("id,narrative\n1,A fall\n2,A late dose\n")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_a_terminal)
    call_command("import_reports", path)

    output, messages = capsys.readouterr()
    assert output == ""
    assert re.search(r"\d+% .*Storing the reports: 2 of 2, \d\d:\d\d left", messages)
    assert ("\r" in messages) == is_a_terminal


@pytest.mark.parametrize(
    ("step", "said", "kept"),
    [("import_reports", "Nothing was imported", 0), ("read_on_every_core", "after adding 3 reports", 3)],
)
def test_an_import_that_is_stopped_says_what_it_kept(pse, units, monkeypatch, step, said, kept):
    def press_ctrl_c(*arguments, **options):
        raise KeyboardInterrupt

    monkeypatch.setattr(f"pse_reporting.operations.management.commands.import_reports.{step}", press_ctrl_c)
    with pytest.raises(CommandError, match=said):
        pse("import_reports", PAST)
    assert Event.objects.count() == kept
