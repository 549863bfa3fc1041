"""Whatever the filter, every list, chart, answer, briefing and export agrees with a plain count."""

import csv
import io
import random
import uuid
from dataclasses import dataclass, replace
from datetime import date, timedelta

import pytest
from bs4 import BeautifulSoup
from django.http import QueryDict
from python_calamine import CalamineWorkbook

from pse_reporting.accounts.models import Unit, today
from pse_reporting.events.filing import file_report
from pse_reporting.events.models import Event, Report
from pse_reporting.events.selection import DatedBy, Selection
from pse_reporting.insights.models import BedDays
from pse_reporting.taxonomy.models import Term
from pse_reporting.web.events.selection_filter import SelectionFilter
from tests.apps.saved_rows import SavedRows

SEED = 15
EVENTS = 60
QUESTIONS = 10
WORKBOOKS = 3
DAYS_BACK = 1_000

PARENT_OF = {"ST01": None, "ST02": "ST01", "ST03": "ST01", "ST12": None, "ST13": "ST12", "ST14": "ST12"}
MILDEST_FIRST = ["ungraded", "unknown", "none", "mild", "moderate", "severe", "death"]
SERIOUS = ("moderate", "severe", "death")
KINDS = ["incident", "near_miss", "unsafe_condition"]
STATUSES = ["new", "with_officer", "closed"]
WORDS = ["quokka", "wombat"]


@dataclass(frozen=True)
class Fact:
    """What the test knows of an event, apart from the database."""

    id: int
    reference: str
    codes: set  # with their parents
    unit: Unit | None
    harm: str
    kind: str
    status: str
    happened: date
    reported: date
    word: str
    set_aside: bool


def ago(days):
    return today() - timedelta(days=days)


@pytest.fixture
def draw():
    return random.Random(SEED)


@pytest.fixture(scope="module")
def saved_events(saved_rows, django_db_blocker):
    """Filing is slow, so the events are filed once. Returns their rows and their facts."""
    facts = []

    def file_events():
        draw = random.Random(SEED)
        units = {unit.name: unit for unit in Unit.objects.all()}
        facts[:] = [drawn_event(draw, units) for _ in range(EVENTS)]

    with django_db_blocker.unblock():
        return SavedRows(file_events, on_top_of=saved_rows.cast), facts


@pytest.fixture
def facts(saved_events, cast):
    rows, facts = saved_events
    rows.put_back()
    return facts


def drawn_event(draw, units):
    codes = draw.sample(sorted(PARENT_OF), draw.randint(0, 2))
    unit = units.get(draw.choice(["Alder", "Alder", "Birch", "Birch", "Larch", None]))
    harm = draw.choice(MILDEST_FIRST)
    kind = draw.choice([*KINDS, ""])
    status = draw.choice(STATUSES)
    word = draw.choice(WORDS)
    set_aside = draw.random() < 0.15
    # Many fall on either side of the start of the huddle's week.
    reported = ago(draw.randint(0, draw.choice([9, DAYS_BACK])))
    occurred_on = draw.choice([None, reported, reported - timedelta(days=draw.randint(1, 300))])

    report = Report(unit=unit, narrative=f"A {word} was seen.")
    terms = list(Term.objects.filter(code__in=codes))
    event = file_report(user=None, name="", key=uuid.uuid4(), report=report, terms=terms).report.event
    Event.objects.filter(pk=event.pk).update(
        harm="" if harm == "ungraded" else harm,
        kind=kind,
        status=status,
        occurred_on=occurred_on,
        filed_on=reported,
        set_aside="A drill" if set_aside else "",
    )
    return Fact(
        id=event.pk,
        reference=event.reference,
        codes={*codes, *(PARENT_OF[code] for code in codes)},
        unit=unit,
        harm=harm,
        kind=kind,
        status=status,
        happened=occurred_on or reported,
        reported=reported,
        word=word,
        set_aside=set_aside,
    )


def drawn_days(draw, facts):
    """They are days that events have, so that a span's two ends are tried."""
    days = [fact.happened for fact in facts] + [fact.reported for fact in facts]
    return sorted(draw.sample(days, 2))


@pytest.fixture
def selections(draw, facts, units, term):
    """Each field is in one of them at least, with up to two others."""
    terms = [term(code) for code in sorted(PARENT_OF)]
    every_unit = [units.alder, units.birch, units.larch]

    def some(values, most=2):
        return tuple(sorted(draw.sample(values, draw.randint(1, most)), key=values.index))

    def drawn_fields():
        since, until = drawn_days(draw, facts)
        return [
            {"terms": some(terms)},
            {"any_terms": some(terms, 3)},
            {"not_terms": some(terms)},
            {"units": some(every_unit)},
            {"not_units": some(every_unit)},
            {"harms": some(MILDEST_FIRST, 4)},
            {"not_harms": some(MILDEST_FIRST)},
            {"least_harm": draw.choice(["mild", "moderate", "severe"])},
            {"kinds": some(KINDS)},
            {"not_kinds": some(KINDS)},
            {"statuses": some(STATUSES)},
            {"words": draw.choice(WORDS)},
            {"uncounted": True},
            {"since": since, "until": until},
            {"since": since, "until": until, "dated_by": DatedBy.REPORTED},
            {"since": None, "until": until, "dated_by": DatedBy.REPORTED},
        ]

    drawn = []
    for position in range(len(drawn_fields())):
        choices = drawn_fields()
        fields = {}
        for others in draw.sample(choices, draw.randint(0, 2)):
            fields.update(others)
        drawn.append(Selection(**fields | choices[position]))
    return drawn


def fits(fact, selection):
    day = fact.reported if selection.dated_by == "reported" else fact.happened
    return (
        fact.set_aside == selection.uncounted
        and all(term.code in fact.codes for term in selection.terms)
        and (not selection.any_terms or any(term.code in fact.codes for term in selection.any_terms))
        and not any(term.code in fact.codes for term in selection.not_terms)
        and is_among(fact.unit, selection.units, selection.not_units)
        and is_among(fact.harm, selection.harms, selection.not_harms)
        and is_among(fact.kind, selection.kinds, selection.not_kinds)
        and is_among(fact.status, selection.statuses, ())
        and MILDEST_FIRST.index(fact.harm) >= MILDEST_FIRST.index(selection.least_harm or "ungraded")
        and (selection.since or date.min) <= day <= (selection.until or date.max)
        and selection.words in ("", fact.word)
    )


def is_among(value, wanted, unwanted):
    return (not wanted or value in wanted) and value not in unwanted


@pytest.fixture
def counted(facts, units):
    """The plain count, for the officer of the North site."""
    in_sight = [fact for fact in facts if fact.unit != units.larch]
    return lambda selection: [fact for fact in in_sight if fits(fact, selection)]


def ids(facts):
    return {fact.id for fact in facts}


def references(facts):
    return sorted(fact.reference for fact in facts)


def page_at(client, address):
    return BeautifulSoup(client.text(address), "html.parser")


def count_on(page):
    return int(page.select_one("#count").text.split()[0])


def test_most_of_the_drawn_filters_choose_some_events_and_not_all(selections, counted):
    everything = len(counted(Selection()))
    telling = [selection for selection in selections if 0 < len(counted(selection)) < everything]
    assert len(telling) >= 0.75 * len(selections)


def test_address_is_read_back_as_the_same_selection(selections):
    for selection in selections:
        read = SelectionFilter(QueryDict(selection.query_string()))
        assert read.is_valid()
        assert read.selection() == selection


def test_list_agrees_and_says_its_sentence(selections, counted, cast, browser):
    officer = browser(cast.officer)
    for selection in selections:
        page = page_at(officer, f"/events/?{selection.query_string()}")
        assert page.select_one(".selection").text == selection.sentence()
        assert count_on(page) == len(counted(selection)), selection.sentence()


@pytest.mark.parametrize("role", ["officer", "manager"])
def test_api_agrees_and_says_its_sentence(selections, counted, cast, units, api, role):
    client = api(getattr(cast, role))
    for selection in selections:
        listed = client.get(f"/api/v1/events/?{selection.query_string()}").json()
        seen = [fact for fact in counted(selection) if role == "officer" or fact.unit == units.alder]
        assert listed["selection"] == selection.sentence()
        assert {event["id"] for event in listed["results"]} == ids(seen), selection.sentence()


def test_each_month_of_the_chart_agrees(selections, counted, cast, api):
    client = api(cast.officer)
    for selection in selections:
        whole = selection.between(selection.since or date(2000, 1, 1), selection.until)
        chart = client.get(f"/api/v1/trends/?chart=c&{whole.query_string()}").json()
        points = chart["trend"]["points"]
        assert chart["breakdown"]["events"] == len(counted(selection)), chart["selection"]
        assert sum(point["events"] for point in points) == len(counted(selection)), chart["selection"]
        for point in points:
            since = date.fromisoformat(point["filter"]["since"])
            until = date.fromisoformat(point["filter"]["until"])
            assert point["events"] == len(counted(selection.between(since, until))), chart["selection"]


def test_comparison_agrees(selections, counted, cast, api):
    client = api(cast.officer)
    for selection in selections:
        compared = client.get(f"/api/v1/explanation/?{selection.query_string()}").json()
        group = ids(counted(selection))
        assert compared["size"] == len(group), selection.sentence()
        assert compared["others"] == len(ids(counted(Selection())) - group), selection.sentence()


def test_csv_download_agrees(selections, counted, cast, browser):
    officer = browser(cast.officer)
    for selection in selections:
        text = officer.get(f"/events/export/?{selection.query_string()}").getvalue().decode("utf-8-sig")
        downloaded = sorted(row["id"] for row in csv.DictReader(io.StringIO(text)))
        assert downloaded == references(counted(selection))


def test_excel_download_agrees(draw, selections, counted, cast, browser):
    officer = browser(cast.officer)
    for selection in draw.sample(selections, WORKBOOKS):
        download = officer.get(f"/events/export/?{selection.query_string()}&format=xlsx")
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(download.getvalue()))
        _headings, *rows = workbook.get_sheet_by_index(0, load_merged_cells=False).to_python()
        assert sorted(row[0] for row in rows) == references(counted(selection))


def test_export_for_outside_use_agrees(selections, counted, cast, browser):
    officer = browser(cast.officer)
    for selection in selections:
        page = page_at(officer, f"/events/export/outside/?{selection.query_string()}")
        assert page.select_one(".selection").text == selection.sentence()
        assert {int(tick["value"]) for tick in page.select("[name=event]")} == ids(counted(selection))


def test_huddle_agrees(counted, cast, units, api):
    for unit in (units.alder, units.birch):
        week = counted(Selection(units=(unit,), dated_by=DatedBy.REPORTED, since=ago(6)))
        good_catches = [fact for fact in week if fact.kind in ("near_miss", "unsafe_condition")]
        huddle = api(cast.officer).get(f"/api/v1/units/{unit.pk}/huddle/").json()
        assert week
        assert {event["id"] for event in huddle["good_catches"]} == ids(good_catches)
        assert {event["id"] for event in huddle["events"]} == ids(week) - ids(good_catches)


def test_board_pack_agrees(draw, facts, counted, cast, api):
    for _ in range(3):
        since, until = drawn_days(draw, facts)
        pack = api(cast.officer).get("/api/v1/board-pack/", {"since": since, "until": until}).json()
        happened = Selection(since=since, until=until)
        serious = replace(happened, harms=SERIOUS)
        reported = replace(serious, dated_by=DatedBy.REPORTED)
        still_open = Selection(harms=SERIOUS, statuses=("new", "with_officer"))
        assert pack["breakdown"]["events"] == len(counted(happened))
        assert pack["serious_count"] == len(counted(serious))
        assert {event["id"] for event in pack["serious"]} == ids(
            counted(serious) + counted(reported) + counted(still_open)
        )


@pytest.mark.parametrize("dated_by", DatedBy)
def test_each_month_of_a_rate_agrees_and_lists_its_events(draw, facts, counted, cast, units, api, dated_by):
    months = {fact.reported.replace(day=1) for fact in draw.sample(facts, 8)}
    BedDays.objects.bulk_create(BedDays(unit=units.alder, month=month, count=500) for month in months)
    client = api(cast.officer)
    chosen = Selection(dated_by=dated_by, since=date(2000, 1, 1))
    points = client.get(f"/api/v1/trends/?rates=true&{chosen.query_string()}").json()["trend"]["points"]
    assert any(point["events"] for point in points)
    for point in points:
        since = date.fromisoformat(point["filter"]["since"])
        until = date.fromisoformat(point["filter"]["until"])
        on_alder = counted(replace(chosen, units=(units.alder,), since=since, until=until))
        listed = client.get("/api/v1/events/", {"dated_by": dated_by, **point["filter"]}).json()
        assert point["events"] == len(on_alder)
        assert {event["id"] for event in listed["results"]} == ids(on_alder)


def test_question_agrees(draw, facts, counted, cast, units, term, api):
    falls = term("ST12")
    subjects = {
        "events": {},
        "falls": {"terms": (falls,)},
        "falls or prescribing errors": {"any_terms": (falls, term("ST02"))},
        "near misses": {"kinds": ("near_miss",)},
    }
    places = {
        "": {},
        "on Alder": {"units": (units.alder,)},
        "on Alder or Birch": {"units": (units.alder, units.birch)},
        "not on Birch": {"not_units": (units.birch,)},
    }
    harms = {"": {}, "with severe harm or death": {"harms": ("severe", "death")}}
    verbs = {"happened": DatedBy.HAPPENED, "were reported": DatedBy.REPORTED}
    client = api(cast.officer)
    for _ in range(QUESTIONS):
        subject, place, harm, verb = (draw.choice(list(words)) for words in (subjects, places, harms, verbs))
        since, until = drawn_days(draw, facts)
        question = f"How many {subject} {harm} {place} {verb} between {since:%d %B %Y} and {until:%d %B %Y}?"
        fields = subjects[subject] | places[place] | harms[harm]
        meant = Selection(**fields, dated_by=verbs[verb], since=since, until=until)
        answer = client.get("/api/v1/answer/", {"q": question}).json()
        assert answer["count"] == len(counted(meant)), question
