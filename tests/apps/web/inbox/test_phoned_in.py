"""Filing a phoned-in report."""

from datetime import date

import pytest
from django.core.exceptions import PermissionDenied

from pse_reporting.events.models import Event
from pse_reporting.events.visibility import visible_to
from tests.apps.reviews.steps import change


@pytest.fixture
def receipt_page(cast, units, browser):
    call = {"narrative": "Rang to say", "name": "Dr Caller", "unit": units.alder.pk}
    return browser(cast.officer).post("/inbox/phoned-in/", call).text


def test_the_officer_gets_a_code_for_the_caller_and_is_not_the_reporter(receipt_page):
    assert "receipt-code" in receipt_page
    assert Event.objects.get().report.reporter.user is None


def test_a_manager_cannot_correct_its_unit(cast, units, receipt_page):
    with pytest.raises(PermissionDenied):
        change(cast.manager, Event.objects.get(), unit=units.birch)


def test_correcting_its_unit_moves_the_event_and_leaves_the_report(cast, units, receipt_page):
    event = Event.objects.get()
    change(cast.officer, event, unit=units.birch, occurred_on=date(2024, 1, 2))
    assert event.term_ids() == []
    assert event.report.unit == units.alder
    assert not visible_to(cast.manager)
