import json
from datetime import date, time

import pytest
from django.core import mail
from django.core.management import CommandError

from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import visible_to
from pse_reporting.exchange.column_mapping.mapping import Mapping
from pse_reporting.exchange.column_mapping.past_reports import PastReports
from pse_reporting.exchange.imports.importing import import_reports
from pse_reporting.exchange.imports.uploads import open_sheet
from pse_reporting.operations.installing import install
from pse_reporting.taxonomy.models import Term

PAST = """id,occurred_on,narrative,unit,harm,Safety target,Notes
17,2019-03-04,Fell from bed,Alder,Low harm,ST13;patient falls,=1+1
18,,-5 units given,,,,
19,2020-11-30 23:30,Slipped,Larch,UNKNOWN,st14,
"""


def test_serving_adds_no_starter_terms_to_an_empty_installation(pse):
    pse("init", None, "--empty")
    install()
    assert not Term.objects.exists()
    pse("init")
    assert Term.objects.count() > 300


def test_an_import_keeps_dates_sends_no_mail_and_adds_nothing_twice(pse, units):
    pse("import_reports", PAST), pse("import_reports", PAST)
    assert [(e.reference, e.day, e.occurred_at, e.harm, e.unit) for e in Event.objects.order_by("pk")] == [
        ("17", date(2019, 3, 4), None, "mild", units.alder),
        ("18", None, None, "", None),
        ("19", date(2020, 11, 30), time(23, 30), "unknown", units.larch),
    ]
    assert not mail.outbox


def test_every_error_is_named_and_nothing_is_written(pse, units):
    with pytest.raises(CommandError) as refusal:
        pse("import_reports", PAST + "20,31 Feb 2020,A,Oak,awful,ST999,\n17,,Other text,,,,\n,,,,,ST13,\n")
    places = [line.split(":")[0] for line in str(refusal.value).splitlines()[1:]]
    assert sorted(places) == sorted(
        [f"Row 5, column “{column}”" for column in ("occurred_on", "harm", "Safety target")]
        + ["Row 6, column “id”", "Row 7, column “id”"]
    )
    assert not Event.objects.exists()


def test_another_report_under_a_used_id_is_not_swallowed(pse, units):
    pse("import_reports", PAST)
    with pytest.raises(CommandError, match=r"Row 2, column “id”: A different report"):
        pse("import_reports", "id,narrative\n17,From another ward's log\n")


def test_an_interrupted_import_shows_nothing_and_the_next_one_finishes(pse, term):
    text = "id,narrative\n" + "".join(f"{n},Text\n" for n in range(600))

    def interrupt(stage, rows):
        if stage == "written":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        reports = PastReports(open_sheet(text.encode()), Mapping({"id": "id", "narrative": "narrative"}))
        import_reports(actor=OPERATOR, reports=reports, progress=interrupt)
    assert Event.objects.exists() and not visible_to(OPERATOR)
    pse("import_reports", text)
    assert Event.objects.count() == visible_to(OPERATOR).count() == 600


@pytest.mark.parametrize(
    ("column", "arguments"),
    [
        (["04/03/2019", "25/12/2019"], []),
        (["3/4/19", "12/25/19"], []),
        (["04/03/2019"], ["--date-order", "dmy"]),
        (["2019-03-04"], ["--date-order", "dmy"]),
        (["Mon 04/03/2019"], ["--date-order", "dmy"]),
        (["14:30 04/03/2019", "25/04/2019"], []),
        (["040319", "310319"], []),
        (["04032019", "25122019"], []),
        (["19-03-04"], ["--date-order", "ymd"]),
        (["2019-03-04 14.30"], []),
        *(
            ([spelling], [])
            for spelling in ["4.3.2019", "4 Mar 2019", '"March 4th, 2019"', "04-MAR-19", "43528"]
        ),
        *(([spelling], []) for spelling in ["2019/03/04", "20190304", "2019-03-04T00:00:00Z"]),
    ],
)
def test_dates_are_read_as_people_write_them(pse, column, arguments):
    rows = "".join(f"{n},{day},Text\n" for n, day in enumerate(column))
    pse("import_reports", "id,Occurred on,narrative\n" + rows, *arguments)
    assert Event.objects.get(reference="0").occurred_on == date(2019, 3, 4)


@pytest.mark.parametrize(
    ("day", "message"),
    [
        ("04/03/2019", "day/month or month/day"),
        ("Mon 04/03/2019", "day/month"),
        ("24-03-15", "its year"),
        ("4 March", "not a date"),
        ("2999-01-01", "today"),
    ],
)
def test_an_unclear_date_is_never_guessed(pse, day, message):
    with pytest.raises(CommandError, match=message):
        pse("import_reports", f"id,occurred_on,narrative\n1,{day},Text\n")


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


def test_similar_ranks_each_row_and_stores_nothing(pse, units):
    pse("import_reports", PAST)
    queries = "id,narrative,Safety target,Clinical area\nq1,,Fall from bed,CA10\nq2,,ST19,\n"
    first, second = map(json.loads, pse("similar", queries, "--measure", "nto", "--terms-only").splitlines())
    assert first["matches"] == [
        {"id": "17", "score": 1.0, "axes": {"Safety target": 1.0, "Clinical area": 1.0}},
        {"id": "19", "score": 0.25, "axes": {"Safety target": 0.5, "Clinical area": 0.0}},
    ]
    assert second == {"id": "q2", "matches": []}
    limited = json.loads(pse("similar", queries, "--axis", "safety target", "--top", "1").splitlines()[0])
    assert [list(match["axes"]) for match in limited["matches"]] == [["Safety target"]]
    with pytest.raises(CommandError, match="There is no axis “Colour”"):
        pse("similar", queries, "--axis", "Colour")
    assert Event.objects.count() == 3


def test_a_taxonomy_loads_whole_or_not_at_all_and_exports_as_loaded(pse):
    with pytest.raises(CommandError, match="Row 3, column “parents”"):
        pse("import_taxonomy", "axis,code,label,parents\nX,a,A,\nX,b,B,z\n")
    assert not Term.objects.exists()
    pse("import_taxonomy", "axis,code,label,parents\nHarm,a,A,\nHarm,b,B,a\n")
    exported = pse("export_taxonomy")
    pse("import_taxonomy", exported)
    assert pse("export_taxonomy") == exported
    pse("import_reports", "id,narrative,Harm\n1,Text,b\n")
    assert Event.objects.get().term_ids() == [Term.objects.get(code="b").pk]
