"""Retention leaves no notice that links to something which it has deleted."""

from pse_reporting.events.models import Event
from pse_reporting.notices.models import Notice
from pse_reporting.privacy.models import Retention
from pse_reporting.privacy.retention import delete_some_expired
from pse_reporting.reviews.corrective_actions.planning import plan_action
from pse_reporting.reviews.models import Action
from pse_reporting.reviews.triage.new_events import route_events
from tests.apps.reviews.steps import ago, finish_review, review_of


def test_notices_go_with_the_event_its_report_its_review_and_its_action(cast, file):
    expiring = file(user=cast.nurse)
    staying = file()
    route_events()
    review = review_of(expiring, lead=cast.manager)
    action = Action(review=review, title="Rails", owner=cast.nurse, due_on=ago(0), strength=3, dropped=True)
    plan_action(user=cast.officer, action=action)
    finish_review(cast.officer, review)
    Event.objects.filter(pk=expiring.pk).update(closed_on=ago(400))
    assert {notice.path for notice in Notice.objects.all()} >= {
        f"/inbox/{expiring.pk}/",
        f"/my-reports/{expiring.report.pk}/",
        f"/reviews/{review.pk}/",
        f"/actions/{action.pk}/",
    }

    delete_some_expired(Retention(years=1, serious_years=1))

    assert [notice.path for notice in Notice.objects.all()] == [f"/inbox/{staying.pk}/"]
