"""Filing a phoned-in report."""

from datetime import date

import pytest
from django.core.exceptions import PermissionDenied

from pse_reporting.events.models import Event
from pse_reporting.events.visibility import visible_to
from tests.apps.reviews.steps import change


def test_an_officer_takes_a_phone_call_and_corrects_the_unit(cast, units, browser):
    call = {"narrative": "Rang to say", "name": "Dr Caller", "unit": units.alder.pk}
    assert "receipt-code" in browser(cast.officer).post("/inbox/phoned-in/", call).text
    event = Event.objects.get()
    with pytest.raises(PermissionDenied):
        change(cast.manager, event, unit=units.birch)
    change(cast.officer, event, unit=units.birch, occurred_on=date(2024, 1, 2))
    assert (event.term_ids(), event.report.unit, event.report.reporter.user) == ([], units.alder, None)
    assert not visible_to(cast.manager)
