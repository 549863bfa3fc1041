"""Which deadlines an event has, and when they are due."""

from datetime import date

from pse_reporting.accounts.models import Installation, today
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.models import Event
from pse_reporting.reviews.duties.deadlines import due_date
from pse_reporting.reviews.duties.rules import add_starter_rules
from pse_reporting.reviews.models import DeadlineRule
from pse_reporting.reviews.triage.new_events import route_events
from tests.apps.reviews.steps import change


def test_working_days_skip_weekends_and_holidays(units):
    Installation.objects.update(holidays=["2025-12-25", "2025-12-26"])
    assert due_date(DeadlineRule(days=3, working_days=True), date(2025, 12, 23)) == date(2025, 12, 30)
    assert due_date(DeadlineRule(days=1, working_days=True), date(2025, 12, 21)) == date(2025, 12, 22)
    assert due_date(DeadlineRule(days=3), date(2025, 12, 23)) == date(2025, 12, 26)


def test_deadlines_follow_the_grade_and_disclosure_is_tracked(cast, file, browser, pse):
    add_starter_rules(OPERATOR)
    pse("import_reports", "id,narrative,harm\n1,Long ago,death\n")
    event = file("ST69", harm="mild")
    route_events()
    assert not Event.objects.get(reference="1").deadlines.exists()

    def owed():
        return {deadline.rule.kind for deadline in event.deadlines.filter(done_on=None)}

    assert owed() == {"triage"}
    change(cast.officer, event, "Worse than thought", harm="severe", status="in_review")
    assert owed() == {"disclosure", "outside"}
    assert event.deadlines.count() == 4
    record = {
        "deadline": event.deadlines.get(rule__kind="disclosure").pk,
        "done_on": today(),
        "note": "Told her son",
    }
    assert (
        "Told her son"
        in browser(cast.manager).post(f"/events/{event.pk}/deadline/?tab=history", record, follow=True).text
    )
    assert owed() == {"outside"}
