"""The nightly run of the retention rules."""

from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError

from pse_reporting.accounts.models import today
from pse_reporting.events.models import Event, Lesson
from pse_reporting.jobs.models import Job
from pse_reporting.matching.search.index import current_index
from pse_reporting.privacy.holds import hold_event
from pse_reporting.privacy.models import Retention
from pse_reporting.privacy.retention_rules import apply_retention, save_retention
from pse_reporting.reviews.models import Review
from tests.apps.helpers import planned, remove_name
from tests.apps.privacy.stored_rows import everything


def test_retention_is_off_until_set_and_spares_what_is_held_open_or_serious(cast, file, term, publish, pse):
    def after_a_night():
        Job.objects.filter(name="retention").delete()
        apply_retention()
        return set(Event.objects.all())

    history = "id,occurred_on,narrative\n1,2001-01-05,Long ago\n"
    pse("import_reports", history)
    old, twin, held, reviewed, still_open = (file(narrative="Ancient") for _ in range(5))
    serious, action = file(harm="severe"), planned(cast, reviewed, term)
    publish("ST13", events=[old])
    Event.objects.filter(batch=None).exclude(pk=still_open.pk).update(
        status="closed", closed_on=today() - timedelta(days=1200)
    )
    Event.objects.filter(pk=twin.pk).update(duplicate_of=old)
    hold_event(officer=cast.officer, event=held, reason="Inquest")
    with pytest.raises(ValidationError, match="legal hold"):
        remove_name(cast.officer, held, "Ancient")
    assert len(after_a_night()) == 7
    save_retention(
        administrator=cast.admin, rules=Retention(pk=1, years=3, serious_years=10), hold_everything=False
    )
    assert len(after_a_night()) == 7 and cast.officer.notices.filter(urgent=True).exists()
    Retention.objects.update(starts_on=today())
    assert after_a_night() == {held, reviewed, still_open, serious}
    Review.objects.update(signed_off_on=today())
    action.dropped = True
    action.save()
    assert after_a_night() == {held, still_open, serious}
    assert (Review.objects.count(), Lesson.objects.count()) == (0, 1)
    pse("import_reports", history)
    assert "Long ago" not in everything() and current_index().cases.size == 3
