"""Whose inbox an event is in, and in which order."""

from datetime import timedelta

from pse_reporting.accounts.models import today
from pse_reporting.reviews.triage.inbox import inbox_of
from pse_reporting.reviews.triage.new_events import route_events
from pse_reporting.reviews.triage.restricting import exclude_people
from tests.apps.reviews.steps import change


def test_the_inbox_puts_the_worst_and_oldest_first(cast, file):
    none = file(harm="none")
    mild = file(harm="mild")
    ungraded = file()
    older = file(filed_on=today() - timedelta(days=3))
    flagged = file(harm="none", narrative="X-ray: hip FRACTURED")
    moderate = file(harm="moderate")
    death = file(harm="death")
    assert list(inbox_of(cast.manager)) == [death, moderate, flagged, older, ungraded, mild, none]


def test_a_worrying_word_flags_an_event_without_grading_it(file):
    flagged = file(harm="none", narrative="X-ray: hip FRACTURED")
    assert flagged.harm == "none"
    assert flagged.flagged_words == ["fractured"]


def test_with_no_manager_who_may_see_it_an_event_goes_to_the_officers(cast, units, file):
    routine = file()
    serious = file(harm="severe")
    unmanaged = file(unit=units.birch)
    kept_back = file(officers_only=True)
    involved = file()
    change(cast.officer, involved, assignee=cast.manager)
    exclude_people(officer=cast.officer, event=involved, add=[cast.manager])
    assert set(inbox_of(cast.manager)) == {routine, serious}
    assert set(inbox_of(cast.officer)) == {serious, unmanaged, kept_back, involved}
    route_events()
    assert cast.officer.notices.filter(key=f"new {unmanaged.pk}").exists()
