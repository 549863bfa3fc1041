"""A page claims success only for what happened."""

import pytest
from bs4 import BeautifulSoup

from pse_reporting.accounts.models import today
from pse_reporting.events.tagging import retag_event
from pse_reporting.insights.clusters.seen_clusters import review_cluster
from pse_reporting.insights.missing_terms.grouping import is_catch_all
from pse_reporting.insights.missing_terms.retagging import retag_group
from pse_reporting.insights.models import Cluster, Retagging
from pse_reporting.matching.feedback.weights import reset_weights, roll_back_weights
from pse_reporting.matching.models import WeightSet
from pse_reporting.taxonomy.models import Term
from tests.apps.pages import press


@pytest.fixture
def officer(browser, cast):
    return browser(cast.officer)


@pytest.fixture
def reviewed_cluster(cast, file):
    cluster = Cluster.objects.create(found_on=today(), growing_on=today())
    for _ in range(4):
        cluster.members.create(event=file("ST13"), role="new")
    review_cluster(officer=cast.officer, cluster=cluster)
    return cluster


@pytest.fixture
def other(term):
    return next(each for each in Term.objects.filter(axis=term("ST13").axis) if is_catch_all(each))


@pytest.fixture
def learned(units):
    return WeightSet.objects.create(day=today(), cause="learned", weights={"Narrative": 5}, moved=True)


def test_dismissing_a_reviewed_cluster_says_that_nothing_was_dismissed(officer, reviewed_cluster):
    page = officer.post(f"/clusters/{reviewed_cluster.pk}/", {"do": "dismiss"}, follow=True).text
    assert "Nothing was dismissed, because it has been reviewed already." in page


def test_the_api_answers_such_a_dismissal_with_the_clusters_state(api, cast, reviewed_cluster):
    answer = api(cast.officer).post(f"/api/v1/clusters/{reviewed_cluster.pk}/dismiss/")
    assert answer.json()["state"] == "reviewed"


@pytest.mark.parametrize("is_new_term", [False, True])
def test_a_second_retagging_of_the_same_events_is_refused(officer, file, term, other, is_new_term):
    address = f"/other/retag/?event={file(other.code).pk}"
    answers = {"terms": [], "label": "Zebra bite"} if is_new_term else {"terms": term("ST13").pk, "label": ""}
    tabs = [officer.get(address), officer.get(address)]
    press(officer, "Retag", tabs[0], **answers)
    assert "this term already" in press(officer, "Retag", tabs[1], **answers).text
    assert Retagging.objects.count() == 1


def test_undo_gives_other_back_to_an_event_that_had_the_term_all_along(officer, cast, file, term, other):
    event = file(other.code, "ST13")
    retagging = retag_group(officer=cast.officer, events=[event], term=term("ST13"))
    assert "Undone for 1 event." in officer.post("/other/", {"undo": retagging.pk}, follow=True).text
    assert {other.pk, term("ST13").pk} <= set(event.term_ids())


def test_undo_says_when_it_changed_nothing(officer, cast, file, term, other):
    event = file(other.code)
    retagging = retag_group(officer=cast.officer, events=[event], term=term("ST13"))
    retag_event(user=cast.officer, event=event, remove=[term("ST13")])
    assert "No event was changed back" in officer.post("/other/", {"undo": retagging.pk}, follow=True).text


def test_frozen_weights_are_not_said_to_have_moved_with_the_votes(officer, cast, learned):
    reset_weights(officer=cast.officer)
    roll_back_weights(officer=cast.officer, to=learned)
    assert "The weights are frozen." in officer.text("/weights/status/", seen=learned.pk)


def test_a_reset_is_not_put_down_to_the_votes(officer, cast, learned):
    reset_weights(officer=cast.officer)
    assert "A safety officer has just changed" in officer.text("/weights/status/", seen=learned.pk)


def test_the_history_marks_the_weights_in_force_after_a_small_vote(officer, learned):
    WeightSet.objects.create(day=today(), cause="learned", weights={"Narrative": 5.01}, moved=False)
    rows = BeautifulSoup(officer.text("/weights/"), "html.parser").select(
        "[aria-labelledby=history] tbody tr"
    )
    assert [row.select("td")[-1].text for row in rows] == ["In force", "Roll back"]
