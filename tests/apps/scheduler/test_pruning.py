"""The daily deletion of sessions, notices and change rows that have done their work."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone

from pse_reporting.accounts.models import today
from pse_reporting.events import changes
from pse_reporting.events.changes import CHANGES, erasures, record_change
from pse_reporting.events.models import Change
from pse_reporting.jobs import counters
from pse_reporting.jobs.models import Counter, Job
from pse_reporting.matching.search.index import current_index
from pse_reporting.notices.links import Link, Page
from pse_reporting.notices.models import Notice
from pse_reporting.notices.notifying import DAYS_KEPT, notify
from pse_reporting.reviews.triage.new_events import route_events
from pse_reporting.scheduler.pruning import CHANGE_FOLLOWERS, prune_old_rows
from pse_reporting.scheduler.registry import JOBS
from pse_reporting.scheduler.sweeping import sweep


def catch_up():
    sweep([job for job in JOBS if job.run is not prune_old_rows])


def age_notices(**fields):
    Notice.objects.update(day=today() - timedelta(days=DAYS_KEPT + 1), **fields)


@pytest.fixture
def few_changes_kept(monkeypatch):
    monkeypatch.setattr(changes, "CHANGES_KEPT", 1)


def test_only_expired_sessions_are_deleted(cast):
    for key, hours in [("expired", -1), ("current", 1)]:
        Session.objects.create(session_key=key, expire_date=timezone.now() + timedelta(hours=hours))
    prune_old_rows()
    assert [session.pk for session in Session.objects.all()] == ["current"]


@pytest.mark.parametrize(
    ("state", "stays"),
    [
        ({"read": True}, False),
        ({"read": False}, False),
        ({"urgent": True, "read": True}, False),
        ({"urgent": True, "read": False}, True),
        ({"mail_owed": True}, True),
    ],
)
def test_an_old_notice_goes_unless_it_is_an_unread_alert_or_owed_as_mail(cast, state, stays):
    notify([cast.nurse], "old", "Old", Link(Page.INBOX))
    age_notices(**state)
    notify([cast.nurse], "recent", "Recent", Link(Page.INBOX))
    prune_old_rows()
    assert {notice.key for notice in cast.nurse.notices.all()} == ({"old", "recent"} if stays else {"recent"})


def test_a_pruned_notice_is_not_sent_again_for_an_event_that_is_still_open(cast, file):
    event = file(harm="mild")
    route_events()
    assert cast.manager.notices.exists()
    age_notices()
    prune_old_rows()

    with transaction.atomic():
        record_change(event.pk)
    route_events()
    assert not cast.manager.notices.exists()


def test_someone_new_is_told_of_a_cause_whose_notice_to_another_was_pruned(cast):
    notify([cast.manager], "overdue", "Overdue", Link(Page.INBOX))
    age_notices()
    prune_old_rows()
    notify([cast.manager, cast.officer], "overdue", "Overdue", Link(Page.INBOX))
    assert [notice.user for notice in Notice.objects.filter(key="overdue")] == [cast.officer]


def test_old_changes_go_but_erasures_and_the_newest_stay(cast, file, few_changes_kept):
    event = file("ST13")
    with transaction.atomic():
        record_change(event.pk, erases=True)
    for _ in range(3):
        file("ST13")
    catch_up()
    erased = list(erasures(0))
    prune_old_rows()

    assert not Change.objects.filter(number=1).exists()
    assert list(erasures(0)) == erased
    assert Change.objects.last().number == counters.value(CHANGES)


@pytest.mark.parametrize("follower", CHANGE_FOLLOWERS)
def test_no_change_goes_before_every_job_has_read_it(cast, file, few_changes_kept, follower):
    for _ in range(4):
        file("ST13")
    catch_up()
    Job.objects.filter(name=follower).update(done=1)
    prune_old_rows()
    assert Change.objects.first().number == 2


def test_every_job_that_follows_the_changes_is_known_to_pruning(cast, file):
    Counter.objects.update_or_create(name=CHANGES, defaults={"value": 777})  # like no other count
    file("ST13")
    catch_up()
    catch_up()
    followers = Job.objects.filter(done=counters.value(CHANGES))
    assert {job.name for job in followers} == set(CHANGE_FOLLOWERS)


def test_a_machine_that_was_away_while_changes_were_pruned_misses_no_event(
    cast, file, few_changes_kept, settings, tmp_path
):
    first = file("ST13")
    catch_up()
    with transaction.atomic():
        record_change(first.pk, erases=True)  # where its index stops: a row that pruning leaves
    settings.DATA_DIR = tmp_path / "away"
    settings.DATA_DIR.mkdir()
    current_index()

    settings.DATA_DIR = tmp_path
    later = [file("ST13").pk for _ in range(4)]
    catch_up()
    for _ in range(3):  # so that no row which stays names those events
        with transaction.atomic():
            record_change(first.pk)
    catch_up()
    prune_old_rows()

    settings.DATA_DIR = tmp_path / "away"
    assert len(current_index().rows_of(later)) == 4
