"""The nightly run of the retention rules."""

from datetime import timedelta
from types import SimpleNamespace

import pytest

from pse_reporting.accounts.models import today
from pse_reporting.events.models import Event, Lesson
from pse_reporting.jobs.models import Job
from pse_reporting.matching.search.index import current_index
from pse_reporting.privacy.holds import hold_event
from pse_reporting.privacy.models import Retention
from pse_reporting.privacy.retention_rules import apply_retention, save_retention
from pse_reporting.reviews.models import Action, Review
from tests.apps.helpers import planned
from tests.apps.privacy.stored_rows import everything

HISTORY = "id,occurred_on,narrative\n1,2001-01-05,Long ago\n"


@pytest.fixture
def events(cast, file, term, publish, pse):
    """Seven events, one of them imported. All but one of the others were closed over three years ago."""
    pse("import_reports", HISTORY)
    old = file(narrative="Ancient")
    twin = file(narrative="Ancient")
    held = file(narrative="Ancient")
    reviewed = file(narrative="Ancient")
    still_open = file(narrative="Ancient")
    serious = file(harm="severe")
    planned(cast, reviewed, term)
    publish("ST13", events=[old])
    closed = Event.objects.filter(batch=None).exclude(pk=still_open.pk)
    closed.update(status="closed", closed_on=today() - timedelta(days=1200))
    Event.objects.filter(pk=twin.pk).update(duplicate_of=old)
    hold_event(officer=cast.officer, event=held, reason="Inquest")
    return SimpleNamespace(held=held, reviewed=reviewed, still_open=still_open, serious=serious)


def set_rules(administrator):
    rules = Retention(pk=1, years=3, serious_years=10)
    save_retention(administrator=administrator, rules=rules, hold_everything=False)


@pytest.fixture
def rules_in_force(cast):
    set_rules(cast.admin)
    Retention.objects.update(starts_on=today())


def after_a_night():
    Job.objects.filter(name="retention").delete()
    apply_retention()
    return set(Event.objects.all())


def finish_the_review():
    Review.objects.update(signed_off_on=today())
    Action.objects.update(dropped=True)


def test_retention_is_off_until_it_is_set(events):
    assert len(after_a_night()) == 7


def test_new_rules_first_give_the_officers_a_warning(events, cast):
    set_rules(cast.admin)
    assert len(after_a_night()) == 7
    assert cast.officer.notices.filter(urgent=True).exists()


def test_what_is_held_under_review_open_or_serious_is_spared(events, rules_in_force):
    assert after_a_night() == {events.held, events.reviewed, events.still_open, events.serious}


def test_a_finished_review_goes_with_its_event_and_lessons_stay(events, rules_in_force):
    finish_the_review()
    assert after_a_night() == {events.held, events.still_open, events.serious}
    assert Review.objects.count() == 0
    assert Lesson.objects.count() == 1


def test_importing_the_file_again_brings_no_deleted_event_back(events, rules_in_force, pse):
    finish_the_review()
    after_a_night()
    pse("import_reports", HISTORY)
    assert "Long ago" not in everything()
    assert current_index().cases.size == 3
