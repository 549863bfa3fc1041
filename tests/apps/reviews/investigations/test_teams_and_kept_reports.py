"""A team that was chosen for an ordinary event does not come to read a report that is kept from the ward."""

import pytest
from django.core.exceptions import ValidationError

from pse_reporting.events.visibility import visible_to
from pse_reporting.reviews.investigations.actions import start_review, update_review
from pse_reporting.reviews.triage.actions import link_duplicate
from tests.apps.reviews.steps import edit_review


@pytest.fixture
def review(cast, file):
    return start_review(user=cast.officer, title="Why?", kind="huddle", events=[file()], members=[cast.nurse])


@pytest.fixture
def kept(file):
    return file(officers_only=True)


def test_linking_a_kept_report_warns_and_then_takes_the_team_off(cast, review, kept):
    link = {"officer": cast.officer, "duplicate": kept, "original": review.events.get()}
    with pytest.raises(ValidationError, match="takes Nurse Person off the team"):
        link_duplicate(**link)
    assert list(review.members.all()) == [cast.nurse]
    link_duplicate(**link, confirmed=True)
    assert not visible_to(cast.nurse, uncounted=True).exists()
    assert not cast.nurse.notices.filter(text__contains="team").exists()


def test_adding_a_kept_event_takes_the_team_off_and_an_officer_can_choose_them_again(cast, review, kept):
    changes = {"events": [*review.events.all(), kept]}
    update_review(user=cast.officer, review=review, changes=changes, version=None, confirmed=True)
    assert not visible_to(cast.nurse).exists()
    edit_review(cast.officer, review, members=[cast.nurse])
    assert kept in visible_to(cast.nurse)
