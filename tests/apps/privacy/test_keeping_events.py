"""What retention spares, and what a legal hold covers."""

import pytest
from django.core.exceptions import ValidationError

from pse_reporting.accounts.models import today
from pse_reporting.audit.editing import NothingChangedError
from pse_reporting.audit.models import Detail
from pse_reporting.events.models import Event
from pse_reporting.privacy.belonging import PRIVATE, is_published, models_holding
from pse_reporting.privacy.holds import hold_event
from pse_reporting.privacy.retention import delete_some_expired, expired
from pse_reporting.reviews.models import Action, DeadlineRule, Review
from tests.apps.helpers import planned, remove_name
from tests.apps.privacy.old_events import A_YEAR, close_long_ago


@pytest.fixture
def linked(file):
    """A counted event and two reports that are linked to it."""
    events = [file(narrative="Okafor fell") for _ in range(3)]
    Event.objects.exclude(pk=events[0].pk).update(duplicate_of=events[0])
    return list(Event.objects.order_by("pk"))


@pytest.mark.parametrize("kind", [DeadlineRule.Kind.DISCLOSURE, DeadlineRule.Kind.OUTSIDE])
def test_an_event_stays_until_what_it_owes_is_done(kind, file):
    event = file()
    event.deadlines.create(rule=DeadlineRule.objects.create(name="Tell", kind=kind, days=1), due_on=today())
    close_long_ago()
    assert not expired(A_YEAR).exists()
    event.deadlines.update(done_on=today())
    assert list(expired(A_YEAR)) == [event]


@pytest.mark.parametrize("held", [0, 1])
def test_a_hold_on_any_linked_report_keeps_them_all(held, linked, cast):
    close_long_ago()
    hold_event(officer=cast.officer, event=linked[held], reason="Inquest")
    assert not expired(A_YEAR).exists()


def test_a_hold_on_another_sites_linked_report_stops_redaction(linked, cast, units):
    Event.objects.filter(pk=linked[1].pk).update(unit=units.larch, legal_hold="Inquest")
    with pytest.raises(ValidationError, match="legal hold"):
        remove_name(cast.officer, linked[2], "Okafor")


def test_a_hold_with_no_reason_is_not_called_saved(file, cast):
    with pytest.raises(NothingChangedError):
        hold_event(officer=cast.officer, event=file(), reason=" ")


def test_deleting_an_event_leaves_no_private_row_but_its_lesson(linked, cast, term, publish):
    planned(cast, linked[0], term)
    publish("ST13", events=[linked[0]])
    Review.objects.update(signed_off_on=today())
    Action.objects.update(dropped=True)
    close_long_ago()
    assert delete_some_expired(A_YEAR)
    left = {model for model in models_holding(*PRIVATE) if model._base_manager.exists()}
    left.discard(Detail)
    assert all(is_published(model) for model in left)
    assert len(left) == 2
    assert not Detail.objects.exclude(entry__subject_type="accounts.user").exists()
