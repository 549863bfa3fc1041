"""Two people, or two tabs, on one event."""

import pytest
from bs4 import BeautifulSoup
from django.core.exceptions import ValidationError

from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.models import Message
from pse_reporting.events.visibility import visible_to
from pse_reporting.reviews.corrective_actions.planning import update_action
from pse_reporting.reviews.duties.recording import record_deadline
from pse_reporting.reviews.duties.rules import add_starter_rules
from pse_reporting.reviews.triage.duplicates import link_duplicate
from pse_reporting.reviews.triage.new_events import route_events
from pse_reporting.reviews.triage.restricting import exclude_people
from pse_reporting.reviews.triage.updating import update_event
from tests.apps.helpers import planned


def as_shown(response):
    """What the page's forms would send, untouched."""
    fields = {}
    for field in BeautifulSoup(response.text, "html.parser").select("main input[name], main textarea"):
        if field.get("type") not in ("radio", "checkbox", "file") or field.has_attr("checked"):
            fields.setdefault(field["name"], []).append(field.get("value", field.text.strip()))
    return fields


@pytest.mark.parametrize("how", ["excluded first", "excluded later", "officers only"])
def test_whoever_is_kept_from_a_report_is_kept_from_the_event_it_is_linked_to(cast, file, how):
    original, duplicate = file(), file(officers_only=how == "officers only")
    if how == "excluded first":
        exclude_people(officer=cast.officer, event=duplicate, add=[cast.manager])
    link_duplicate(officer=cast.officer, duplicate=duplicate, original=original)
    if how == "excluded later":
        exclude_people(officer=cast.officer, event=duplicate, add=[cast.manager])
    assert not visible_to(cast.manager, uncounted=True)


def test_a_manager_cannot_close_what_an_officer_once_graded_severe(cast, file):
    event = file(harm="mild")
    update_event(user=cast.officer, event=event, changes={"harm": "severe"}, reason="X-ray")
    update_event(user=cast.manager, event=event, changes={"harm": "mild"}, reason="No")
    with pytest.raises(ValidationError, match="Only a safety officer"):
        update_event(user=cast.manager, event=event, changes={"status": "closed"})


def test_an_answer_never_lands_on_the_report_opened_in_another_tab(browser, units):
    client = browser()
    first = client.post("/report/", {"narrative": "First", "identity": "anonymous"}, follow=True)
    client.post("/report/", {"narrative": "Second", "identity": "anonymous"}, follow=True)
    client.post("/report/receipt/", as_shown(first) | {"text": "For the first"})
    assert Message.objects.get().report.narrative == "First"


def test_saving_again_after_a_conflict_keeps_the_other_persons_fields(cast, file, term, browser):
    review = planned(cast, file("ST13"), term).review
    url, officer, manager = f"/reviews/{review.pk}/edit/", browser(cast.officer), browser(cast.manager)
    stale = as_shown(manager.get(url))
    officer.post(url, as_shown(officer.get(url)) | {"findings": "No low beds", "factors": term("ST12").pk})
    warned = manager.post(url, stale | {"team": "Ward staff"})
    assert "Someone else changed" in warned.text
    manager.post(url, as_shown(warned))
    review.refresh_from_db()
    assert (review.findings, review.team, review.factors.count()) == ("No low beds", "Ward staff", 1)


def test_a_stale_triage_screen_takes_the_grade_that_was_given_meanwhile(cast, file, browser):
    event, officer = file(harm="mild"), browser(cast.officer)
    path = f"/inbox/{event.pk}/"
    stale = as_shown(officer.get(path))
    update_event(user=cast.manager, event=event, changes={"harm": "moderate"}, reason="X-ray")
    warned = officer.post(path, stale | {"then": "keep"})
    assert as_shown(warned)["harm"] == ["moderate"]


def test_disclosure_notes_add_up(cast, file):
    add_starter_rules(OPERATOR)
    event = file(harm="severe")
    route_events()
    for note in ("Told the son", "Wrote to the daughter"):
        deadline = event.deadlines.get(rule__kind="disclosure")
        record_deadline(user=cast.officer, deadline=deadline, done_on=None, note=note)
    assert deadline.note == "Told the son\nWrote to the daughter"


def test_triage_keeps_the_message_when_the_event_was_linked_meanwhile(cast, file, browser):
    original, event, manager = file(), file(harm="mild"), browser(cast.manager)
    form = as_shown(manager.get(f"/inbox/{event.pk}/"))
    link_duplicate(officer=cast.officer, duplicate=event, original=original)
    page = manager.post(f"/inbox/{event.pk}/", form | {"message": "Typed with care", "then": "close"}).text
    assert "Typed with care" in page and "Nothing was saved" in page


def test_an_actions_owner_does_not_read_the_later_check(cast, file, term, browser, api):
    action = planned(cast, file("ST13"), term)
    update_action(user=cast.officer, action=action, changes={"check_result": "Mrs X fell"}, version=None)
    for user, reads in [(cast.officer, True), (cast.nurse, False)]:
        assert ("Mrs X" in browser(user).get(f"/actions/{action.pk}/").text) == reads
        assert ("Mrs X" in api(user).get(f"/api/v1/actions/{action.pk}/").text) == reads
