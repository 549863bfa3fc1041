"""Two people, or two tabs, on one event."""

from pse_reporting.events.models import Message
from pse_reporting.reviews.triage.duplicates import link_duplicate
from pse_reporting.reviews.triage.updating import update_event
from tests.apps.helpers import planned
from tests.apps.pages import as_shown


def test_an_answer_never_lands_on_the_report_opened_in_another_tab(browser, units):
    client = browser()
    first = client.post("/report/", {"narrative": "First", "identity": "anonymous"}, follow=True)
    client.post("/report/", {"narrative": "Second", "identity": "anonymous"}, follow=True)
    client.post("/report/receipt/", as_shown(first) | {"text": "For the first"})
    assert Message.objects.get().report.narrative == "First"


def test_saving_again_after_a_conflict_keeps_the_other_persons_fields(cast, file, term, browser):
    review = planned(cast, file("ST13"), term).review
    url = f"/reviews/{review.pk}/edit/"
    officer = browser(cast.officer)
    manager = browser(cast.manager)
    stale = as_shown(manager.get(url))
    officer.post(url, as_shown(officer.get(url)) | {"findings": "No low beds", "factors": term("ST12").pk})
    warned = manager.post(url, stale | {"team": "Ward staff"})
    assert "Someone else changed" in warned.text
    manager.post(url, as_shown(warned))
    review.refresh_from_db()
    assert review.findings == "No low beds"
    assert review.team == "Ward staff"
    assert review.factors.count() == 1


def test_a_stale_triage_screen_takes_the_grade_that_was_given_meanwhile(cast, file, browser):
    event = file(harm="mild")
    officer = browser(cast.officer)
    path = f"/inbox/{event.pk}/"
    stale = as_shown(officer.get(path))
    update_event(user=cast.manager, event=event, changes={"harm": "moderate"}, reason="X-ray")
    warned = officer.post(path, stale | {"then": "keep"})
    assert as_shown(warned)["harm"] == ["moderate"]


def test_triage_keeps_the_message_when_the_event_was_linked_meanwhile(cast, file, browser):
    original = file()
    event = file(harm="mild")
    manager = browser(cast.manager)
    form = as_shown(manager.get(f"/inbox/{event.pk}/"))
    link_duplicate(officer=cast.officer, duplicate=event, original=original)
    page = manager.post(f"/inbox/{event.pk}/", form | {"message": "Typed with care", "then": "close"}).text
    assert "Typed with care" in page
    assert "Nothing was saved" in page
