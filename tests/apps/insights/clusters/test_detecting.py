import pytest

from pse_reporting.events.models import Batch
from pse_reporting.insights.clusters.decisions import watch_cluster
from pse_reporting.insights.clusters.detecting import detect_clusters
from pse_reporting.insights.models import Cluster
from pse_reporting.notices.models import Notice
from tests.apps.insights.archives import USUAL_CODES, add_events, add_steady_history


@pytest.fixture(autouse=True)
def _history(cast, units):
    add_steady_history(units.alder)


def test_no_alert_for_more_reporting_of_everything(units):
    for code in USUAL_CODES:
        add_events(units.alder, range(28), code)
    detect_clusters()
    assert not Cluster.objects.exists()


def test_no_alert_for_an_import(units):
    add_events(units.alder, range(28), "ST19", batch=Batch.objects.create(published=True))
    detect_clusters()
    assert not Cluster.objects.exists()


def test_no_alert_for_many_reports_of_one_event(units):
    add_events(units.alder, [3] * 12 + [9, 15], "ST19")
    detect_clusters()
    assert not Cluster.objects.exists()


def test_a_watcher_is_told_when_a_cluster_grows(cast, units):
    add_events(units.alder, range(8, 28, 2), "ST19")
    detect_clusters()
    watch_cluster(officer=cast.officer, cluster=Cluster.objects.get())
    # Nobody gets two notices about a cluster on one day.
    Notice.objects.all().delete()
    add_events(units.alder, [1], "ST19")
    detect_clusters()
    assert cast.officer.notices.get().text == "A cluster that you watch has grown."
