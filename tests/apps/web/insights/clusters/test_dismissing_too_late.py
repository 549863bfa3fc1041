"""Dismissing a cluster that has been reviewed claims no success."""

import pytest

from pse_reporting.accounts.models import today
from pse_reporting.insights.clusters.decisions import review_cluster
from pse_reporting.insights.models import Cluster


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


def test_dismissing_a_reviewed_cluster_says_that_nothing_was_dismissed(officer, reviewed_cluster):
    page = officer.post(f"/clusters/{reviewed_cluster.pk}/", {"do": "dismiss"}, follow=True).text
    assert "Nothing was dismissed, because it has been reviewed already." in page


def test_the_api_answers_such_a_dismissal_with_the_clusters_state(api, cast, reviewed_cluster):
    answer = api(cast.officer).post(f"/api/v1/clusters/{reviewed_cluster.pk}/dismiss/")
    assert answer.json()["state"] == "reviewed"
