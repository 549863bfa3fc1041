import pytest

from pse_reporting.accounts.models import today
from pse_reporting.insights.periods import months_on
from tests.apps.insights.archives import add_events


@pytest.fixture
def huddle_for(cast, units, browser):
    """Alder had seven reports last quarter and two today, of which one was kept from its manager."""
    months_into_quarter = (today().month - 1) % 3
    last_quarter_start = months_on(today(), -months_into_quarter - 3)
    age = (today() - last_quarter_start).days
    add_events(units.alder, [age] * 7 + [0], text="Mrs Example fell")
    add_events(units.alder, [0], text="About the manager", officers_only=True)
    return lambda user: browser(user).text(f"/huddle/{units.alder.pk}/")


def test_staff_get_only_rounded_counts_of_a_past_quarter(huddle_for, cast):
    page = huddle_for(cast.nurse)
    assert "at least 5 reports" in page
    assert "Example" not in page


def test_the_manager_gets_the_weeks_events(huddle_for, cast):
    assert "Example" in huddle_for(cast.manager)


def test_what_was_kept_from_the_manager_is_left_out_even_for_an_officer(huddle_for, cast):
    assert "About the manager" not in huddle_for(cast.officer)
