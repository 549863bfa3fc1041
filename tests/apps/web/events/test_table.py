"""The table of events: its orders, its marks, and the chips above it."""

from datetime import date, timedelta
from urllib.parse import parse_qs, urlsplit

from bs4 import BeautifulSoup

from pse_reporting.accounts.models import today
from pse_reporting.events.models import Event
from pse_reporting.reviews.models import CandourStage, Deadline, DeadlineRule
from pse_reporting.taxonomy.drafting import released_at_once
from pse_reporting.taxonomy.editing import retire_term


def page_at(client, address):
    return BeautifulSoup(client.text(address), "html.parser")


def references(client, address):
    return [cell.text for cell in page_at(client, address).select(".event-reference")]


def chips(page):
    found = {}
    for chip in page.select(".chip"):
        found[chip.text.removeprefix("Remove:").strip()] = parse_qs(urlsplit(chip["href"]).query)
    return found


def owe(event, days, **fields):
    rule = DeadlineRule.objects.create(name=f"Within {days} days", kind="outside", days=days)
    Deadline.objects.create(event=event, rule=rule, due_on=today() + timedelta(days=days), **fields)


def test_each_column_sorts_both_ways_with_blanks_last(cast, units, file, browser):
    mild = file(harm="mild", unit=units.birch, occurred_on=date(2024, 1, 1))
    death = file(harm="death", unit=units.alder, occurred_on=date(2024, 2, 1))
    blank = file(harm="", unit=None, occurred_on=date(2024, 3, 1))
    Event.objects.filter(pk=mild.pk).update(status="in_review")
    Event.objects.filter(pk=blank.pk).update(status="with_manager")
    owe(mild, 9)
    owe(mild, 2)
    owe(death, 5)
    owe(blank, 1, done_on=today())
    orders = {
        "harm": [mild, death, blank],
        "-harm": [death, mild, blank],
        "unit": [death, mild, blank],
        "-unit": [mild, death, blank],
        "date": [mild, death, blank],
        "-date": [blank, death, mild],
        "due": [mild, death, blank],
        "-due": [death, mild, blank],
        "who": [death, blank, mild],
        "reference": sorted([mild, death, blank], key=str),
    }
    officer = browser(cast.officer)
    for sort, events in orders.items():
        assert references(officer, f"/events/?sort={sort}") == list(map(str, events)), sort
    assert references(officer, "/inbox/?all=1&sort=-date") == list(map(str, orders["-date"]))
    assert references(officer, "/events/?sort=reports__reporter") == references(officer, "/events/")


def test_row_shows_what_is_due_soonest_until_it_is_set_aside(cast, file, browser):
    event = file()
    owe(event, 9)
    owe(event, 0)
    officer = browser(cast.officer)
    row = page_at(officer, "/events/").select_one("#events tr").text
    assert "Within 0 days" in row
    assert "Due today" in row

    Event.objects.update(set_aside="A test")
    row = page_at(officer, "/events/?uncounted=1").select_one("#events tr").text
    assert "Set aside" in row
    assert "Due" not in row


def test_each_chip_takes_off_one_condition_and_keeps_the_pages_options(cast, term, browser):
    falls = term("ST13")
    dose = term("ST19")
    address = f"/inbox/?all=1&sort=due&page=2&terms={falls.pk}&terms={dose.pk}&kind=near_miss"
    options = {"all": ["1"], "sort": ["due"]}
    assert chips(page_at(browser(cast.officer), address)) == {
        f"About “{falls.label}”": {**options, "terms": [str(dose.pk)], "kind": ["near_miss"]},
        f"About “{dose.label}”": {**options, "terms": [str(falls.pk)], "kind": ["near_miss"]},
        "Near misses": {**options, "terms": [str(falls.pk), str(dose.pk)]},
    }


def test_chips_say_how_days_and_places_are_read(cast, units, browser):
    query = f"dated_by=reported&since=2026-03-01&until=2026-03-31&placed_by=arose&unit={units.alder.pk}"
    page = page_at(browser(cast.officer), f"/events/?{query}&mentions=insulin")
    without = chips(page)
    assert "since" not in without["Reported in March 2026"]
    assert without["Arose in Alder"]["placed_by"] == ["arose"]
    assert sum("mentions" not in query for query in without.values()) == 1


def test_kept_filter_is_a_tab_until_it_is_forgotten(cast, browser):
    manager = browser(cast.manager)
    manager.post("/inbox/?harm=severe&sort=due", {"do": "save-filter", "name": "Worst"})
    page = page_at(manager, "/inbox/?harm=severe&sort=due&page=2")
    assert [tab.text for tab in page.select(".tabs [aria-current]")] == ["Worst"]

    manager.post("/inbox/", {"do": page.select_one("[value^=forget-filter]")["value"]})
    assert "Worst" not in manager.text("/inbox/")


def test_subjects_sort_as_they_read(cast, file, term, browser):
    file(narrative="a trolley blocked the door.")
    file(narrative="Wet floor by the lift.")
    file("ST13", narrative="She slipped.")
    file("ST13", narrative="He tripped.")
    file("ST19", narrative="Twice the dose.")
    Event.objects.filter(pk=file("ST13").pk).update(own_subject="Broken rail")
    file("ST94", narrative="Mat was loose.")
    with released_at_once(cast.admin):
        retire_term(curator=cast.admin, term=term("ST94"), replaced_by=term("ST13"))
    officer = browser(cast.officer)

    def subjects(sort):
        return [link.text for link in page_at(officer, f"/events/?sort={sort}").select("#events .opens")]

    in_order = sorted(subjects(""), key=str.lower)
    assert len(in_order) == 7
    assert subjects("subject") == in_order
    assert subjects("-subject") == in_order[::-1]


def test_a_letter_of_candour_is_due_like_any_deadline(cast, file, browser):
    owes_a_report = file()
    owes_a_letter = file()
    owes_both = file()
    owes_nothing = file()
    owe(owes_a_report, 3)
    owe(owes_both, 9)
    CandourStage.objects.create(event=owes_a_letter, kind="letter", due_on=today() - timedelta(days=2))
    CandourStage.objects.create(event=owes_both, kind="letter", due_on=today())
    CandourStage.objects.create(event=owes_nothing, kind="letter", due_on=today(), outcome="done")
    officer = browser(cast.officer)

    in_order = [owes_a_letter, owes_both, owes_a_report, owes_nothing]
    assert references(officer, "/events/?sort=due") == list(map(str, in_order))
    first_row = page_at(officer, "/events/?sort=due").select_one("#events tr").text
    header = page_at(officer, f"/events/{owes_a_letter.pk}/").select_one(".event-facts").text
    for shown in (first_row, header):
        assert "Candour: letter 2 days overdue" in " ".join(shown.split())
