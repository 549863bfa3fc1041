"""Clearing an event on the triage screen."""

import pytest

from pse_reporting.events.models import Event
from pse_reporting.events.reporters.conversation import THANKS, progress_of
from pse_reporting.reviews.triage import life_cycle
from tests.apps.reviews.steps import messages_to


@pytest.mark.parametrize(
    ("role", "progress"), [("manager", "With the unit's manager"), ("officer", "With a safety officer")]
)
def test_keeping_an_event_marks_it_as_read_and_thanks_the_reporter_once(cast, file, browser, role, progress):
    event = file(harm="mild")
    reviewer = browser(getattr(cast, role))
    for then in ("keep", "close"):
        offered = reviewer.get(f"/inbox/{event.pk}/").context["form"]["message"].value()
        reviewer.post(f"/inbox/{event.pk}/", {"then": then, "message": offered})
        if then == "keep":
            assert progress_of(Event.objects.get().report) == progress
    assert messages_to(event) == [THANKS, life_cycle.CLOSING_MESSAGE]


def test_one_screen_confirms_thanks_closes_and_moves_on(cast, file, term, browser):
    first = file("ST13", user=cast.nurse)
    second = file()
    manager = browser(cast.manager)
    fields = manager.hidden_fields(f"/inbox/{first.pk}/") | {"terms": term("ST14").pk, "harm": "none"}
    response = manager.post(f"/inbox/{first.pk}/", fields | {"message": "Thank you", "then": "close"})
    first.refresh_from_db()
    assert response.url == f"/inbox/{second.pk}/"
    assert first.status == "closed"
    assert first.harm_graded_by == "reviewer"
    assert term("ST14").pk in first.term_ids()
    own = browser(cast.nurse).text(f"/my-reports/{first.report.pk}/")
    assert "Thank you" in own
    assert ">closed<" in own
