"""Steps in a study that cannot be taken back ask first, and act only on what was seen."""

import pytest

from pse_reporting.studies.models import Rating
from pse_reporting.studies.running import close_study, open_study, rate_pair
from tests.apps.pages import form_with, press

CONFLICT = "Someone else changed this"


@pytest.fixture
def officer(browser, cast):
    return browser(cast.officer)


@pytest.fixture
def study(cast, file):
    query = file("ST13")
    file("ST13")
    raters = [cast.nurse, cast.manager]
    study = open_study(officer=cast.officer, title="Falls", queries=[query], methods=["vs"], raters=raters)
    rate_pair(rater=study.raters.get(user=cast.nurse), pair=study.pairs.get(), value=3)
    return study


def test_closing_a_study_asks_first(officer, study):
    asked = press(officer, "Close the study", officer.get(f"/research/{study.pk}/"))
    assert "finished: 1 of 2" in asked.text
    study.refresh_from_db()
    assert not study.closed_on
    press(officer, "Close the study", asked)
    study.refresh_from_db()
    assert study.closed_on


def test_removing_a_rater_asks_first(officer, study):
    asked = press(officer, "Remove Nurse Person", officer.get(f"/research/{study.pk}/"))
    assert "has given 1 rating." in asked.text
    assert Rating.objects.exists()
    press(officer, "Remove Nurse Person", asked)
    assert not Rating.objects.exists()


def test_inviting_to_a_study_that_has_closed_says_so(officer, cast, study):
    stale = officer.get(f"/research/{study.pk}/")
    close_study(officer=cast.officer, study=study, confirmed=True)
    assert "This study has closed." in press(officer, "Invite", stale, raters="admin").text


def test_a_stale_consensus_form_erases_no_consensus(officer, cast, study):
    pair = study.pairs.get()
    rate_pair(rater=study.raters.get(user=cast.manager), pair=pair, value=1)
    close_study(officer=cast.officer, study=study, confirmed=True)
    address = f"/research/{study.pk}/consensus/"
    stale = form_with("Record the consensus", officer.get(address))
    press(officer, "Record the consensus", officer.get(address), **{f"pair-{pair.pk}": 3})
    assert CONFLICT in stale.send(officer).text
    assert study.pairs.get().consensus == 3
