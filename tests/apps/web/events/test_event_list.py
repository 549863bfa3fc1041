"""Listing, filtering and searching events, as each role."""

import re
from datetime import date, time
from types import SimpleNamespace

import pytest

from pse_reporting.audit.models import Entry
from pse_reporting.events.visibility import visible_to
from pse_reporting.exchange.exports.exporting import reports_as_csv
from pse_reporting.matching.search.similar import Options, similar_to
from pse_reporting.reviews.triage.updating import set_aside


def listed(client, **filters):
    return {int(pk) for pk in re.findall(r'href="/events/(\d+)/"', client.text("/events/", **filters))}


def test_a_reporter_can_keep_a_report_from_an_involved_manager(cast, file, browser):
    query = file("ST13")
    kept = file("ST13", officers_only=True, narrative="About my manager")
    manager = browser(cast.manager)
    assert manager.get(f"/events/{kept.pk}/").status_code == 404
    assert "About my manager" not in manager.text(f"/events/{query.pk}/") + manager.text("/events/")
    assert "About my manager" in browser(cast.officer).text(f"/events/{query.pk}/")


def test_a_confidential_name_reaches_officers_only(cast, file, browser):
    event = file("ST13", user=cast.nurse, identity="confidential")
    export = "".join(reports_as_csv(cast.officer, visible_to(cast.officer)))
    assert "Nurse Person, in confidence" in browser(cast.officer).text(f"/events/{event.pk}/")
    assert "Nurse" not in browser(cast.manager).every_tab(event) + export
    assert not listed(browser(cast.manager), q="Nurse")
    assert not Entry.objects.filter(actor_id=cast.nurse.pk).exists()


@pytest.fixture
def events(units, file):
    return SimpleNamespace(
        fall=file("ST13", narrative="Rolled out of bed", harm="mild", occurred_on=date(2024, 3, 1)),
        dose=file("ST19", narrative="100% of the dose", unit=units.birch, kind="near_miss"),
        bare=file(),
    )


def test_a_search_finds_words_in_any_order_a_reference_and_a_terms_name(cast, events, browser):
    officer = browser(cast.officer)
    assert listed(officer, q="BED rolled") == {events.fall.pk}
    assert listed(officer, q=events.fall.reference.lower()) == {events.fall.pk}
    assert listed(officer, q="falls") == {events.fall.pk}


def test_a_percent_sign_is_searched_for_as_it_is(cast, events, browser):
    assert listed(browser(cast.officer), q="%") == {events.dose.pk}


def test_each_filter_narrows_the_list(cast, units, term, events, browser):
    officer = browser(cast.officer)
    assert listed(officer, terms=term("ST12").pk) == {events.fall.pk}
    assert listed(officer, harm="mild") == {events.fall.pk}
    assert listed(officer, unit=units.birch.pk) == {events.dose.pk}
    assert listed(officer, kind="near_miss") == {events.dose.pk}
    assert listed(officer, untagged="on") == {events.bare.pk}


def test_a_date_that_cannot_be_read_is_pointed_out(cast, browser):
    assert "Enter a valid date" in browser(cast.officer).text("/events/", since="soon")


def test_harm_of_at_least_a_grade_leaves_out_milder_and_unknown_harm(cast, file, browser):
    by_harm = {harm: file(harm=harm).pk for harm in ("mild", "moderate", "death", "unknown")}
    assert listed(browser(cast.officer), least_harm="moderate") == {by_harm["moderate"], by_harm["death"]}


@pytest.mark.parametrize(
    ("day", "clock"), [(date(2025, 6, 30), time(23, 30)), (date(2025, 10, 26), time(1, 30))]
)
def test_list_and_export_agree_on_the_day(cast, file, browser, day, clock):
    event = file(narrative="Something happened.", occurred_on=day, occurred_at=clock)
    export = "".join(reports_as_csv(cast.officer, visible_to(cast.officer)))
    assert listed(browser(cast.officer), since=day, until=day) == {event.pk}
    assert f"{event.reference},{day},Something happened.,{clock}" in export


def test_a_test_report_leaves_every_count(cast, file, browser):
    event = file("ST13", narrative="Testing testing")
    officer = browser(cast.officer)
    set_aside(officer=cast.officer, event=event, reason="A test")
    assert "Testing testing" not in "".join(
        map(officer.text, ["/events/", "/events/export/", "/inbox/?all=1"])
    )
    assert not similar_to(cast.officer, "testing", {}, Options()).ranked
    assert "Testing testing" in officer.text("/events/", uncounted=1)
