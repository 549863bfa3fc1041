from datetime import timedelta

import pytest

from pse_reporting.accounts.models import today
from pse_reporting.insights.clusters import detecting
from pse_reporting.insights.clusters.detecting import detect_clusters
from tests.apps.insights.archives import add_events, add_steady_history

INSULIN_AT_HANDOVER = ("ST19", "CF12")


@pytest.fixture
def states(cast, units, api):
    """Searches a steady history, and gives the id and state of each cluster that a user then sees."""
    add_steady_history(units.alder)

    def detect_and_list(user=cast.officer):
        detect_clusters()
        clusters = api(user).get("/api/v1/clusters/").json()["results"]
        return [(cluster["id"], cluster["state"]) for cluster in clusters]

    return detect_and_list


@pytest.fixture
def cluster_id(states, units, monkeypatch):
    """Ten events on Alder were found as a cluster. Any further search is made on the next day."""
    add_events(units.alder, range(8, 28, 2), *INSULIN_AT_HANDOVER)
    ((found_id, _),) = states()
    monkeypatch.setattr(detecting, "today", lambda: today() + timedelta(days=1))
    return found_id


def test_a_steady_history_has_no_cluster(states):
    assert states() == []


def test_a_new_cluster_alerts_only_its_own_sites_officer_once(cluster_id, states, cast):
    assert states() == [(cluster_id, "new")]
    assert states(cast.south_officer) == []
    assert cast.officer.notices.count() == 1


def test_a_cluster_is_explained_without_another_sites_events(cluster_id, cast, units, api):
    add_events(units.larch, [1], *INSULIN_AT_HANDOVER)
    shown = api(cast.officer).post(f"/api/v1/clusters/{cluster_id}/dismiss/").json()
    assert "All 10 events" in shown["explanation"]["sentence"]


def test_one_more_event_does_not_bring_a_dismissed_cluster_back(cluster_id, states, cast, units, api):
    api(cast.officer).post(f"/api/v1/clusters/{cluster_id}/dismiss/")
    add_events(units.alder, [0], *INSULIN_AT_HANDOVER)
    assert states() == [(cluster_id, "dismissed")]


def test_enough_later_events_bring_a_dismissed_cluster_back(cluster_id, states, cast, units, api):
    api(cast.officer).post(f"/api/v1/clusters/{cluster_id}/dismiss/")
    add_events(units.birch, range(7), *INSULIN_AT_HANDOVER)
    assert states() == [(cluster_id, "new")]
    assert cast.officer.notices.count() == 2


def test_two_presses_start_one_review_of_all_the_officers_events(cluster_id, cast, units, api):
    api(cast.officer).post(f"/api/v1/clusters/{cluster_id}/dismiss/")
    add_events(units.larch, [1], *INSULIN_AT_HANDOVER)
    add_events(units.alder, [0], *INSULIN_AT_HANDOVER)
    add_events(units.birch, range(7), *INSULIN_AT_HANDOVER)
    detect_clusters()
    for _ in range(2):
        shown = api(cast.officer).post(f"/api/v1/clusters/{cluster_id}/review/").json()
    assert shown["state"] == "reviewed"
    assert len(shown["reviews"]) == 1
    assert len(shown["events"]) == 18


@pytest.mark.parametrize(("button", "state"), [("watch", "Watched"), ("dismiss", "Dismissed")])
def test_the_page_shows_what_was_decided_on_it(cluster_id, cast, browser, button, state):
    officer = browser(cast.officer)
    officer.post(f"/clusters/{cluster_id}/", {"do": button})
    assert f'id="state">{state}<' in officer.text(f"/clusters/{cluster_id}/")


def test_untagged_events_cluster_by_their_words(cast, units, browser):
    add_steady_history(units.alder)
    for age in range(0, 24, 3):
        add_events(units.alder, [age], text=f"The hoist sling clip snapped in bay {age}")
    detect_clusters()
    assert "Reports that mention" in browser(cast.officer).text("/clusters/")
