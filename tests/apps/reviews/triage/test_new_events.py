"""The worker's routing of new events."""

from unittest import mock

from pse_reporting.jobs.models import Failure, Job
from pse_reporting.reviews.duties import following
from pse_reporting.reviews.triage.alerts import unacknowledged_alerts
from pse_reporting.reviews.triage.new_events import route_events


def test_an_event_that_cannot_be_routed_holds_up_no_alert_and_is_tried_again(cast, file, browser):
    faulty = file(harm="severe")
    death = file(harm="death")

    def fail_for_one(event):
        if event == faulty:
            raise KeyError("Private words")
        return []

    with mock.patch.object(following, "refresh_deadlines", fail_for_one):
        route_events()
    assert {alert.event for alert in unacknowledged_alerts()} == {faulty, death}
    assert cast.manager.notices.get().path == f"/inbox/{death.pk}/"
    status = browser(cast.admin).text("/status/")
    assert "KeyError" in status
    assert "Private words" not in status

    Job.objects.filter(name="routing again").delete()  # as when the next minute has begun
    route_events()
    assert not Failure.objects.exists()
    assert cast.manager.notices.count() == 2
