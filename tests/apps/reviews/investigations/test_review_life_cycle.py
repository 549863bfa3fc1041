"""How a review holds its events, from its start to its sign-off and reopening."""

import pytest
from django.core.exceptions import ValidationError

from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.audit.editing import ConfirmationNeededError
from pse_reporting.events.models import Event
from pse_reporting.reviews.duties.rules import add_starter_rules
from pse_reporting.reviews.investigations.signing_off import reopen_review
from pse_reporting.reviews.triage.replies import add_to_report
from pse_reporting.reviews.triage.updating import update_event
from tests.apps.reviews.steps import edit_review, finish_review, review_of


def status_of(event):
    return Event.objects.get(pk=event.pk).status


@pytest.mark.parametrize("status", ["closed", "with_manager"])
def test_a_manager_cannot_take_an_event_out_of_an_open_review(cast, file, status):
    event = file(harm="mild")
    review_of(event, lead=cast.officer)
    with pytest.raises(ValidationError, match="review"):
        update_event(user=cast.manager, event=event, changes={"status": status})
    assert status_of(event) == "in_review"


def test_a_manager_cannot_overwrite_an_officers_findings(cast, file):
    review = review_of(file(), lead=cast.manager)
    edit_review(cast.manager, review, findings="A draft")
    edit_review(cast.officer, review, findings="No rails")
    with pytest.raises(ValidationError, match="only an officer"):
        edit_review(cast.manager, review, findings="Nobody's fault")


def test_an_event_that_leaves_its_review_is_no_longer_in_review(cast, file):
    stays = file()
    leaves = file()
    edit_review(cast.officer, review_of(stays, leaves, lead=cast.officer), events=[stays])
    assert status_of(stays) == "in_review"
    assert status_of(leaves) == "with_manager"


def test_reopening_a_review_reopens_its_events_but_not_its_closed_precedents(cast, file):
    event = file()
    precedent = file()
    update_event(user=cast.officer, event=precedent, changes={"status": "closed"})
    review = review_of(event, precedent, lead=cast.officer)
    finish_review(cast.officer, review)
    reopen_review(officer=cast.officer, review=review)
    assert status_of(event) == "in_review"
    assert status_of(precedent) == "closed"


def test_a_closed_precedent_gets_no_deadline_from_joining_a_review(cast, file):
    precedent = file(harm="severe")
    update_event(user=cast.officer, event=precedent, changes={"status": "closed"})
    add_starter_rules(OPERATOR)
    finish_review(cast.officer, review_of(precedent, lead=cast.officer))
    assert not precedent.deadlines.exists()


def test_signing_off_asks_first_when_a_reply_is_unanswered(cast, file):
    event = file()
    review = review_of(event, lead=cast.officer)
    add_to_report(report=event.report, text="There is more")
    with pytest.raises(ConfirmationNeededError, match=event.reference):
        finish_review(cast.officer, review)
