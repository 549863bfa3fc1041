"""What release 0.1.0 could leave unseen comes back when its database is upgraded."""

from importlib import import_module

import pytest
from django.apps import apps

from pse_reporting.accounts.models import today
from pse_reporting.audit import log as audit
from pse_reporting.events.models import Event
from pse_reporting.events.sight.report_parts import readable_messages
from pse_reporting.events.visibility import scope_of
from pse_reporting.reviews.triage.inbox import inbox_of
from pse_reporting.reviews.triage.new_events import route_events

MIGRATION = import_module("pse_reporting.reviews.migrations.0003_unseen_work").Migration


def upgrade():
    for operation in MIGRATION.operations:
        operation.code(apps, None)
    route_events()


@pytest.fixture
def left_by_old_release(file):
    def leave(*, regraded_by=None, reported="mild", **fields):
        event = file(harm=reported)
        route_events()
        Event.objects.filter(pk=event.pk).update(version=1, **fields)
        if regraded_by:
            audit.record(regraded_by, "event.changed", event, ["harm"])
        return event

    return leave


@pytest.mark.parametrize(("role", "comes_back"), [("manager", True), ("officer", False)])
def test_a_closed_event_that_only_a_manager_graded_death_comes_back(
    cast, left_by_old_release, role, comes_back
):
    closed = {"status": "closed", "closed_on": today(), "was_graded_serious": True}
    event = left_by_old_release(regraded_by=getattr(cast, role), harm="death", **closed)
    upgrade()
    assert (event in inbox_of(cast.officer)) == comes_back
    assert cast.officer.notices.filter(urgent=True).exists() == comes_back


def test_a_managers_lower_grade_waits_for_an_officer(cast, left_by_old_release):
    left_by_old_release(regraded_by=cast.manager, reported="severe", harm="mild")
    upgrade()
    assert inbox_of(cast.officer).get().unaccepted_harm == "severe"


def test_a_reply_on_a_set_aside_report_comes_back(cast, left_by_old_release):
    event = left_by_old_release(set_aside="A test", has_reply=True)
    upgrade()
    assert event in inbox_of(cast.officer)


def test_a_counted_event_gets_the_harm_of_its_linked_report(cast, left_by_old_release):
    counted = left_by_old_release(status="closed", closed_on=today())
    left_by_old_release(duplicate_of=counted, harm="severe")
    upgrade()
    assert inbox_of(cast.officer).get().harm == "severe"


def test_an_officers_earlier_exchange_with_a_confidential_reporter_becomes_private(cast, file):
    messages = file(user=cast.nurse, identity="confidential").report.messages
    messages.create(author=cast.manager, kind="update", text="Thank you", day=today())
    messages.create(author=cast.officer, kind="question", text="Jane, who saw it?", day=today())
    messages.create(kind="from_reporter", text="I did. Jane", day=today())
    upgrade()
    assert [message.text for message in readable_messages(scope_of(cast.manager))] == ["Thank you"]
