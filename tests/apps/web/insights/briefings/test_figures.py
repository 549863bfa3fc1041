"""Each figure in a briefing equals a plain count, and leads to a list of as many events."""

import html
import re
from random import Random

import pytest

from pse_reporting.events.models import Event
from tests.apps.insights.archives import add_events
from tests.apps.reviews.steps import ago

SERIOUS = ("moderate", "severe", "death")
GOOD_CATCHES = ("near_miss", "unsafe_condition")
FIGURE = re.compile(r'<a href="(/events/\?[^"]+)">\s*(\d+) in all')


@pytest.fixture
def events(cast, units):
    """Reported up to 200 days late, and some kept from the nurse."""
    chance = Random(0)
    for _ in range(80):
        reported_ago = chance.choice([0, 6, 7, 30, 31, 100])
        [event] = add_events(
            chance.choice([units.alder, units.alder, units.birch, units.larch]),
            [reported_ago + chance.choice([0, 1, 200])],
            chance.choice(["ST13", "ST27"]),
            harm=chance.choice(["", "mild", *SERIOUS]),
            kind=chance.choice(["", "incident", *GOOD_CATCHES]),
            status=chance.choice(["new", "closed", "closed"]),
            set_aside=chance.choice(["", "", "", "A test"]),
        )
        Event.objects.filter(pk=event.pk).update(filed_on=ago(reported_ago))
        if chance.random() < 0.2:
            event.excluded.add(cast.nurse)
    return list(Event.objects.filter(set_aside="", unit__in=[units.alder, units.birch]))


def length_of_list(reader, address):
    return reader.get(html.unescape(address)).context["page"].paginator.count


def figures_on(reader, page):
    figures = []
    for address, figure in FIGURE.findall(page):
        assert length_of_list(reader, address) == int(figure)
        figures.append(int(figure))
    return figures


def test_the_packs_figures(events, cast, browser):
    happened = [event for event in events if event.day >= ago(30)]
    harmful = [event for event in happened if event.harm in SERIOUS]
    reported_or_open = [event for event in events if event.filed_on >= ago(30) or event.is_open]
    for_the_board = [event for event in reported_or_open if event.harm in SERIOUS]
    officer = browser(cast.officer)

    response = officer.get("/board-pack/", {"since": ago(30)})

    document = response.context["document"]
    figures = {figure.label: figure for figure in document.figures if figure.query}
    assert {label: int(figure.value) for label, figure in figures.items()} == {
        "Events": len(happened),
        "Moderate harm or worse": len(harmful),
        "Backlog of open events": sum(event.is_open for event in events),
    }
    for figure in figures.values():
        assert html.escape(f"/events/?{figure.query}") in response.text
        assert length_of_list(officer, f"/events/?{figure.query}") == int(figure.value)

    tables = {table.key: table for table in document.tables}
    serious = tables["serious-events"]
    assert {entry.key for entry in serious.entries} == {event.pk for event in for_the_board}
    assert length_of_list(officer, f"/events/?{serious.query}") == len(for_the_board)
    counts = {entry.query: int(entry.cells[0].text) for entry in tables["subjects"].entries}
    assert sum(counts.values()) == len(happened)
    for query, count in counts.items():
        assert length_of_list(officer, f"/events/?{query}") == count


def test_the_huddles_figures(events, cast, units, browser):
    shared = [event for event in events if event.unit == units.alder and not event.excluded.exists()]
    week = [event for event in shared if event.filed_on >= ago(6)]
    good_catches = [event for event in week if event.kind in GOOD_CATCHES]
    manager = browser(cast.manager)
    page = manager.text(f"/huddle/{units.alder.pk}/")
    assert figures_on(manager, page) == [len(week) - len(good_catches), len(good_catches)]


@pytest.mark.parametrize("days", ["soon", "2026-02-01", "2026-02-01..2026-01-01", "2026-02-30..2026-03-01"])
def test_a_list_refuses_a_packs_period_that_is_no_period(cast, api, days):
    assert api(cast.officer).get("/api/v1/events/", {"board_pack": days}).status_code == 400
