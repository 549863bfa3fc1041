"""A rater hears of a study, and of its closing."""

import pytest

from pse_reporting.accounts.models import today
from pse_reporting.studies.models import Pair, Rating, Study
from pse_reporting.studies.running import close_study, invite_raters, rate_pair, remove_rater


@pytest.fixture
def study(cast, term):
    """The nurse and the manager are invited, and the manager has rated its one pair."""
    study = Study.objects.create(
        title="Terms", kind="similarity", owner=cast.officer, methods=[], seconds=4, opened_on=today()
    )
    pair = Pair.objects.create(study=study, first=term("ST12"), second=term("ST13"))
    invite_raters(officer=cast.officer, study=study, users=[cast.nurse, cast.manager])
    rate_pair(rater=study.raters.get(user=cast.manager), pair=pair, value=500)
    return study


def test_a_rater_gets_one_notice_that_leads_to_the_study(study, cast, browser):
    invite_raters(officer=cast.officer, study=study, users=[cast.nurse])
    notice = cast.nurse.notices.get()
    assert "You will see two terms at a time" in browser(cast.nurse).text(notice.path)


def test_removing_a_rater_withdraws_their_invitation_alone(study, cast):
    remove_rater(officer=cast.officer, rater=study.raters.get(user=cast.nurse), confirmed=True)
    assert not cast.nurse.notices.exists()
    assert cast.manager.notices.exists()


def test_closing_withdraws_an_invitation_that_was_not_read(study, cast):
    close_study(officer=cast.officer, study=study, confirmed=True)
    assert not cast.nurse.notices.exists()


def test_an_answer_after_closing_is_refused_in_words(study, cast, browser):
    close_study(officer=cast.officer, study=study, confirmed=True)
    answer = {"pair": study.pairs.get().pk, "value": 100}
    page = browser(cast.nurse).post(f"/research/{study.pk}/rate/", answer, follow=True).text
    assert "This study closed on" in page
    assert "it was not kept" in page
    assert Rating.objects.count() == 1


def test_a_closed_study_is_not_found_by_someone_who_was_not_invited(study, cast, browser):
    close_study(officer=cast.officer, study=study, confirmed=True)
    assert browser(cast.admin).get(f"/research/{study.pk}/rate/").status_code == 404
