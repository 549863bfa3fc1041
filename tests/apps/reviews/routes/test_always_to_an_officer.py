"""A marked term, confirmed or probable, always reaches an officer. The reports are model-written."""

import pytest
from django.core.exceptions import PermissionDenied, ValidationError

from pse_reporting.events.actions import retag_event
from pse_reporting.events.models import Status
from pse_reporting.matching.models import Reading
from pse_reporting.matching.text.event_readings import finish_readings
from pse_reporting.reviews.routes.actions import save_marks
from pse_reporting.reviews.routes.marking import mark_never_events, tell_administrators_of_starter_marks
from pse_reporting.reviews.routes.queries import marked_terms, offered_starter_marks
from pse_reporting.reviews.triage.actions import (
    FirstLook,
    Then,
    link_duplicate,
    set_aside,
    triage_event,
    update_event,
)
from pse_reporting.reviews.triage.jobs import flag_suggested_concerns, reroute_open_events, route_events
from pse_reporting.reviews.triage.queries import inbox_of

WRONG_SIDE = (
    "A nerve block was put in on the wrong side, the left leg instead of the right. Wrong site block."
)


@pytest.fixture
def never_events(cast):
    mark_never_events(cast.admin)


def close(user, event):
    update_event(user=user, event=event, changes={"status": Status.CLOSED})


def work():
    route_events()
    finish_readings()
    flag_suggested_concerns()


def test_a_wrong_side_block_filed_as_no_harm_reaches_an_officer_who_alone_closes_it(
    cast, file, never_events, browser
):
    event = file(harm="none", narrative=WRONG_SIDE)
    work()
    assert list(inbox_of(cast.officer)) == [event]
    assert cast.officer.notices.filter(urgent=True).count() == 1
    assert "always goes to a safety officer" in browser(cast.manager).text(f"/events/{event.pk}/")
    with pytest.raises(ValidationError, match="Wrong site or procedure"):
        close(cast.manager, event)
    close(cast.officer, event)
    assert event.status == Status.CLOSED


@pytest.mark.parametrize("tags", [[], ["ST62"]])
def test_the_ward_cannot_close_it_before_the_worker_has_read_it(cast, file, term, never_events, tags):
    finish_readings()
    event = file(harm="none", narrative=WRONG_SIDE)
    look = FirstLook(Then.CLOSE, add_terms=[term(code) for code in tags])
    with pytest.raises(ValidationError, match="Only a safety officer"):
        triage_event(user=cast.manager, event=event, look=look)


def test_one_closed_before_there_was_any_suggester_is_opened_again(cast, file, never_events):
    event = file(harm="none", narrative=WRONG_SIDE)
    close(cast.manager, event)
    work()
    assert list(inbox_of(cast.officer)) == [event]


def test_the_reporters_own_other_tag_does_not_hide_it(cast, file, never_events):
    event = file("ST62", harm="none", narrative=WRONG_SIDE)
    work()
    assert list(inbox_of(cast.officer)) == [event]


@pytest.mark.parametrize("code", ["ST60", "ST106", "ST96"])
def test_it_stays_an_officers_to_close_after_she_hands_it_to_the_ward(cast, file, never_events, code):
    event = file(code, harm="none")
    triage_event(user=cast.officer, event=event, look=FirstLook(Then.HAND_OVER))
    assert list(inbox_of(cast.officer)) == [event]
    with pytest.raises(ValidationError, match="Only a safety officer"):
        close(cast.manager, event)


def test_the_ward_cannot_untag_it_set_it_aside_or_link_it_away(cast, file, term, never_events):
    event = file("ST60", harm="none")
    retag_event(user=cast.manager, event=event, remove=[term("ST60")], add=[term("ST62")])
    with pytest.raises(ValidationError):
        close(cast.manager, event)
    with pytest.raises(PermissionDenied):
        set_aside(officer=cast.manager, event=event, reason="A test")
    with pytest.raises(PermissionDenied):
        link_duplicate(officer=cast.manager, duplicate=event, original=file())


def test_an_officers_other_tag_overrules_a_wrong_suggestion(cast, file, term, never_events):
    event = file(harm="none")
    Reading.objects.create(event=event, suggestions=[[term("ST60").pk, 0.9]])
    flag_suggested_concerns()
    triage_event(user=cast.officer, event=event, look=FirstLook(Then.HAND_OVER, add_terms=[term("ST62")]))
    flag_suggested_concerns()
    close(cast.manager, event)
    assert event.status == Status.CLOSED


def test_a_manager_who_is_an_officer_elsewhere_cannot_overrule_it(cast, file, term, units, never_events):
    cast.south_officer.grants.create(role="manager", unit=units.alder)
    finish_readings()
    event = file(harm="none", narrative=WRONG_SIDE)
    look = FirstLook(Then.CLOSE, add_terms=[term("ST62")])
    with pytest.raises(ValidationError, match="Only a safety officer"):
        triage_event(user=cast.south_officer, event=event, look=look)


def test_a_marked_tag_on_a_closed_event_opens_it_for_an_officer(cast, file, term, never_events):
    event = file(harm="none")
    close(cast.manager, event)
    retag_event(user=cast.manager, event=event, add=[term("ST61")])
    route_events()
    assert list(inbox_of(cast.officer)) == [event]


def test_the_mark_follows_a_report_through_linking_and_unlinking(cast, file, never_events):
    original = file(harm="none")
    marked = file("ST60", harm="none")
    link_duplicate(officer=cast.officer, duplicate=marked, original=original)
    assert original.marked_term.code == "ST60"
    link_duplicate(officer=cast.officer, duplicate=marked, original=None)
    original.refresh_from_db()
    assert original.marked_term is None
    assert marked.marked_term.code == "ST60"


def test_open_events_follow_a_new_mark_and_its_removal(cast, file, term):
    event = file("ST19", harm="none")
    save_marks(administrator=cast.admin, terms=[term("ST18")])
    reroute_open_events()
    assert list(inbox_of(cast.officer)) == [event]
    save_marks(administrator=cast.admin, terms=[])
    reroute_open_events()
    event.refresh_from_db()
    assert event.marked_term is None


def test_an_upgraded_installation_is_offered_the_marks_once(cast, term, browser):
    tell_administrators_of_starter_marks()
    admin = browser(cast.admin)
    assert "Choose which to mark" in admin.text(cast.admin.notices.get().path)
    admin.post("/routes/marks/starter/", {"terms": [term("ST60").pk]})
    assert marked_terms() == [term("ST60")]
    assert offered_starter_marks() == []


def test_only_an_administrator_marks_terms(cast, term):
    with pytest.raises(PermissionDenied):
        save_marks(administrator=cast.officer, terms=[term("ST60")])
