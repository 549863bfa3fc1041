"""Questions that ask for more than a count, and the counts that the first release got wrong."""

import re
from datetime import UTC, date, datetime
from html import unescape

import pytest
from django.utils import timezone

from narrative.dictionary import Entry, Kind
from pse_reporting.accounts.models import Unit
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.insights.models import BedDays
from pse_reporting.matching.models import Mention
from pse_reporting.taxonomy.dictionary import save_entries

FALL = "ST12"
ULCER = "ST27"
ANTICOAGULANT = "ST20"
A_SATURDAY = date(2025, 3, 1)


@pytest.fixture(autouse=True)
def _last_day_of_2026(cast, monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: datetime(2026, 12, 31, 12, tzinfo=UTC))


@pytest.fixture
def ask(cast, api):
    client = api(cast.officer)
    return lambda question: client.get("/api/v1/answer/", {"q": question}).json()


@pytest.fixture
def _some_events(file, units):
    file(FALL, occurred_on=A_SATURDAY, harm="severe")
    file(FALL, occurred_on=date(2025, 6, 30), harm="none", unit=units.birch)
    file(FALL, occurred_on=date(2026, 3, 2), harm="unknown", affected="visitor")
    file(ULCER, occurred_on=date(2026, 11, 2), harm="death")
    for drug in ("warfarin", "heparin", "apixaban"):
        save_entries(curator=OPERATOR, entries=[Entry(drug, "anticoagulant", Kind.DRUG)])
        event = file(ANTICOAGULANT, occurred_on=date(2024, 5, 1))
        Mention.objects.create(event=event, name=drug, words=drug, kind="drug", assertion="affirmed")


@pytest.mark.usefixtures("_some_events")
@pytest.mark.parametrize(
    ("question", "count"),
    [
        ("How many falls between January and June 2025?", 2),
        ("How many falls in March last year?", 1),
        ("How many events with severe harm or death?", 2),
        ("How many falls or pressure ulcers in 2026?", 2),
        ("How many warfarin errors?", 1),
        ("How many warfarin or heparin errors?", 2),
        ("How many anticoagulant errors did not involve warfarin?", 2),
        ("How many events since last month?", 1),
        ("How many events before last month?", 6),
        ("How many medication-related incidents?", 3),
        ("How many falls that caused harm?", 1),
        ("How many falls did not cause harm?", 1),
        ("How many falls were reported this month?", 3),
        ("How many falls at weekends?", 1),
        ("How many falls affected visitors?", 1),
        ("How many patients had a fall?", 2),
    ],
)
def test_the_page_and_the_list_that_it_leads_to_give_the_right_count(question, count, cast, browser):
    officer = browser(cast.officer)
    page = officer.text("/search/", q=question)
    listed = officer.get(unescape(re.search('href="([^"]*)">List them all', page)[1])).text
    assert re.search(f">{count} events?<", page)
    assert re.search(rf"\b{count} events?\s*<", listed)


def test_the_ward_with_most_events_is_not_taken_for_the_one_with_the_highest_rate(ask, file, units):
    for unit, falls, bed_days in ((units.alder, 3, 3000), (units.birch, 2, 500)):
        BedDays.objects.create(unit=unit, month=A_SATURDAY, count=bed_days)
        for _ in range(falls):
            file(FALL, unit=unit, occurred_on=A_SATURDAY)
    answer = ask("Which ward has the most falls?")
    assert [(row["label"], row["events"], row["rate"]) for row in answer["rows"]] == [
        ("Alder", 3, 1),
        ("Birch", 2, 4),
    ]
    assert answer["verdict"][0].startswith("The highest rate is that of Birch: 4 per 1,000 bed-days")
    assert "Chance alone could well" in answer["verdict"][0]


@pytest.mark.usefixtures("_some_events")
def test_wards_with_no_bed_days_are_not_judged_by_their_counts(ask):
    assert "A count alone does not say which is safer" in " ".join(ask("Falls by ward")["verdict"])


@pytest.mark.usefixtures("_some_events")
def test_a_manager_gets_rows_only_for_her_own_units(cast, api):
    answer = api(cast.manager).get("/api/v1/answer/", {"q": "Which ward has the most falls?"}).json()
    assert [row["label"] for row in answer["rows"]] == ["Alder"]


@pytest.mark.usefixtures("_some_events")
@pytest.mark.parametrize("by", ["site", "type", "specialty", "drug", "harm", "weekday", "quarter", "year"])
def test_each_row_of_a_breakdown_lists_the_events_that_it_counts(by, ask, cast, api):
    rows = [row for row in ask(f"How many events by {by}?")["rows"] if row["events"]]
    assert rows
    for row in rows:
        listed = api(cast.officer).get(f"/api/v1/events/?{row['filter']}").json()
        assert len(listed["results"]) == row["events"], row["label"]


@pytest.mark.usefixtures("_some_events")
def test_a_share_names_its_part_and_its_whole(cast, browser):
    page = browser(cast.officer).text("/search/", q="What share of falls caused harm in 2025?")
    assert "That is 50%: 1 of 2." in page


@pytest.mark.usefixtures("_some_events")
def test_two_periods_are_counted_side_by_side(cast, browser):
    page = browser(cast.officer).text("/search/", q="Are falls down on last year?")
    assert "There were 1 in 2026, and 2 in 2025." in page


def add_falls(file, counts_in_2026):
    for month, count in enumerate(counts_in_2026, start=1):
        for day in range(1, count + 1):
            file(FALL, occurred_on=date(2026, month, day))


def test_a_rise_is_told_in_words_above_its_chart(file, cast, browser):
    add_falls(file, [2, 3, 2, 3, 2, 3, 2, 3, 2, 3, 16])
    page = browser(cast.officer).text("/search/", q="Are falls increasing?")
    assert page.index("There are signs of a rise, most lately in Nov 2026.") < page.index("Events a month")


def test_steady_numbers_are_no_rise(file, ask):
    add_falls(file, [2, 3, 2, 3, 2, 3, 2, 3, 2, 3, 2])
    assert ask("Are falls increasing?")["verdict"][0].startswith("There is no sign of a rise or a fall.")


def test_a_long_gap_between_rare_events_is_a_fall(file, ask):
    for day in range(1, 29, 2):
        file(FALL, occurred_on=date(2024, 12, day))
    file(FALL, occurred_on=date(2026, 12, 1))
    answer = ask("Are falls increasing?")
    assert answer["trends"][0]["chart"] == "t"
    assert answer["verdict"][0].startswith("There are signs of a fall")


def test_one_event_shows_no_trend(file, ask):
    file(FALL)
    assert ask("Are falls increasing?")["verdict"][0].startswith("There is too little here")


def test_the_ward_with_the_lowest_rate_is_named(ask, file, units):
    cedar = Unit.objects.create(site=units.alder.site, name="Cedar")
    for unit, bed_days in ((units.alder, 500), (units.birch, 1_000), (cedar, 2_000)):
        BedDays.objects.create(unit=unit, month=A_SATURDAY, count=bed_days)
        file(FALL, occurred_on=A_SATURDAY, unit=unit)
    verdict = ask("Which ward has the fewest falls?")["verdict"]
    assert verdict[1].startswith("The lowest rate is that of Cedar: 0.5")
