"""Events that happen again after a corrective action was done."""

from datetime import timedelta

from pse_reporting.accounts.models import today
from pse_reporting.reviews.triage.new_events import route_events
from tests.apps.helpers import planned
from tests.apps.reviews.steps import ago


def test_only_a_later_matching_event_is_flagged_as_a_recurrence(cast, file, term, browser):
    planned(cast, file("ST13"), term, done_on=ago(10))
    later_fall = file("ST14")
    later_dose = file("ST19")
    earlier_fall = file("ST14", occurred_on=ago(20))
    officer = browser(cast.officer)
    assert "A recurrence" in officer.text(f"/inbox/{later_fall.pk}/")
    assert "A recurrence" not in officer.text(f"/inbox/{later_dose.pk}/")
    assert "A recurrence" not in officer.text(f"/inbox/{earlier_fall.pk}/")


def test_a_recurrence_tagged_and_closed_at_once_reaches_the_owner_and_the_manager(
    cast, units, file, term, browser
):
    reviewed = file("ST13", unit=units.birch, occurred_on=today() - timedelta(days=30))
    action = planned(cast, reviewed, term, done_on=today() - timedelta(days=9))
    event = file(harm="mild")
    browser(cast.officer).post(f"/inbox/{event.pk}/", {"terms": term("ST13").pk, "then": "close"})
    route_events()
    assert cast.manager.notices.filter(text__contains="recurred").exists()
    assert "A recurrence" in browser(cast.manager).text(f"/events/{event.pk}/")
    assert cast.nurse.notices.get(text__contains="happened again").path == f"/actions/{action.pk}/"
    assert "has been reported" in browser(cast.nurse).text(f"/actions/{action.pk}/")
