"""Every imported cell is bounded, and a failed import is not tried for ever."""

import pytest
from django.core.management import CommandError
from django.db import OperationalError, connection

from pse_reporting.accounts.models import Unit
from pse_reporting.events.models import Event
from pse_reporting.exchange.imports.uploads import run_uploads
from tests.apps.exchange.files import import_file
from tests.apps.importing import BrowserImport


@pytest.mark.parametrize(
    ("column", "limit"),
    [
        ("Remarks", 50_000),
        ("prevention", 50_000),
        ("Safety target", 50_000),
        ("reporter", 200),
        ("set_aside", 500),
        ("legal_hold", 500),
        ("occurred_on", 100),
    ],
)
def test_an_overlong_cell_is_refused_by_row_and_column(term, pse, column, limit):
    text = f"id,narrative,{column}\n1,Fell,\n2,Fell,{'x' * (limit + 1)}\n"
    with pytest.raises(CommandError, match=f"Row 3, column “{column}”: Shorten this to {limit:,} characters"):
        pse("import_reports", text)


def test_the_kept_columns_of_a_row_are_bounded_together(pse):
    with pytest.raises(CommandError, match=r"Row 2, column “A”: A row's kept columns"):
        pse("import_reports", "id,narrative,A,B,C,D,E\n1,Fell" + f",{'x' * 50_000}" * 5)


def test_an_overlong_heading_is_refused(pse):
    with pytest.raises(CommandError, match="Shorten this heading"):
        pse("import_reports", f"id,narrative,{'x' * 1_001}\n1,Fell,Text\n")


def test_other_tables_have_the_limit_too(pse):
    with pytest.raises(CommandError, match="Row 2, column “definition”: Shorten this to 50,000"):
        pse("import_taxonomy", f"axis,code,label,definition\nA,A1,One,{'x' * 50_001}\n")


def test_a_long_kept_cell_survives_a_workbook(cast, browser, pse, tmp_path):
    remarks = "x" * 50_000
    pse("import_reports", f"id,narrative,unit,Remarks\n1,Fell,Alder,{remarks}\n")
    path = tmp_path / "events.xlsx"
    path.write_bytes(browser(cast.officer).get("/events/export/?format=xlsx").getvalue())
    Event.objects.all().delete()
    import_file(path)
    assert Event.objects.get().report.other_columns == {"Remarks": remarks}


def test_an_import_that_keeps_filling_the_disk_leaves_nothing_and_gives_up(cast, browser):
    def full_disk(execute, sql, *arguments):
        if sql.startswith('INSERT INTO "events_report"'):
            raise OperationalError("database or disk is full")
        return execute(sql, *arguments)

    checked = BrowserImport(browser(cast.officer), "id,narrative,unit\n1,Fell,Quince\n")
    checked.client.post(checked.url, {"do": "import"})
    with connection.execute_wrapper(full_disk):
        for _ in range(5):
            with pytest.raises(OperationalError):
                run_uploads()
            assert not Unit.objects.filter(name="Quince").exists()
        run_uploads()
    assert "may be short of disk" in checked.page()
