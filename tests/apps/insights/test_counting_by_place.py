"""Lists, charts, rates, answers and briefings, by where events were found or where they arose."""

from types import SimpleNamespace

import pytest

from pse_reporting.accounts.models import today
from pse_reporting.insights.models import BedDays
from pse_reporting.reviews.places.origins import set_origin
from pse_reporting.reviews.triage.updating import update_event


@pytest.fixture
def events(cast, units, file):
    """Three serious events were found on Birch, and only one of them arose there."""
    own, from_alder, from_outside = (file("ST13", unit=units.birch, harm="moderate") for _ in range(3))
    set_origin(officer=cast.officer, event=from_alder, arose_on=units.alder)
    set_origin(officer=cast.officer, event=from_outside, organisation="Rose Court")
    return SimpleNamespace(own=own, from_alder=from_alder, from_outside=from_outside)


@pytest.fixture
def get(cast, api):
    return lambda path, **parameters: api(cast.officer).get(f"/api/v1/{path}", parameters).json()


def ids(listed):
    return {event["id"] for event in listed}


def test_a_list_of_what_came_from_other_organisations(events, get):
    listed = get("events/", origin="another_organisation")
    assert ids(listed["results"]) == {events.from_outside.pk}
    assert listed["selection"] == "Events that arose in another organisation."


@pytest.mark.parametrize(
    ("placed_by", "by_unit"), [("found", {"birch": 3}), ("arose", {"alder": 1, "birch": 1})]
)
def test_the_heat_map_goes_by_the_chosen_place(events, units, get, placed_by, by_unit):
    rows = get("trends/", placed_by=placed_by)["breakdown"]["rows"]
    expected = {getattr(units, name).pk: count for name, count in by_unit.items()}
    assert {row["unit"]: row["events"] for row in rows} == expected


def test_a_rate_counts_what_arose_on_the_unit_and_says_so(events, units, get):
    BedDays.objects.create(unit=units.alder, month=today().replace(day=1), count=500)
    trend = get("trends/", placed_by="arose", rates="on")["trend"]
    assert sum(point["events"] for point in trend["points"]) == 1
    assert "An event counts where it arose." in trend["notes"]
    assert ids(get("events/", placed_by="arose", with_bed_days="true")["results"]) == {events.from_alder.pk}


@pytest.mark.parametrize(
    ("question", "count"),
    [
        ("How many serious events on Birch?", 1),
        ("How many serious events were found on Birch?", 3),
        ("How many falls on Birch?", 3),
        ("How many falls arose on Alder?", 1),
    ],
)
def test_a_question_goes_by_the_place_that_it_means(events, get, question, count):
    assert get("answer/", q=question)["count"] == count


def test_the_pack_counts_other_organisations_serious_events_apart(events, get):
    pack = get("board-pack/")
    assert ids(pack["serious"]) == {events.own.pk, events.from_alder.pk}
    assert (pack["serious_count"], pack["serious_from_outside"]) == (2, 1)
    assert "arose in our care" in pack["serious_sentence"]


def test_a_huddle_hears_what_arose_on_its_unit(cast, events, units, browser):
    page = browser(cast.manager).text(f"/huddle/{units.alder.pk}/")
    assert "Arose here, found elsewhere" in page
    assert events.from_alder.narrative in page


def test_moving_an_event_to_where_it_arose_leaves_one_place(cast, events, units):
    update_event(user=cast.officer, event=events.from_alder, changes={"unit": units.alder})
    assert not events.from_alder.arose_elsewhere
