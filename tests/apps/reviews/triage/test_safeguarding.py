"""Possible abuse or neglect reaches an officer, from the words or from a tag."""

import pytest
from django.core.exceptions import ValidationError

from pse_reporting.events.models import Event, Status
from pse_reporting.events.routes.marks import has_safeguarding_term
from pse_reporting.events.tagging import retag_event
from pse_reporting.matching.models import Reading
from pse_reporting.reviews.triage.inbox import inbox_of
from pse_reporting.reviews.triage.new_events import route_events
from pse_reporting.reviews.triage.replies import add_to_report
from pse_reporting.reviews.triage.suggested_concerns import flag_suggested_concerns
from pse_reporting.reviews.triage.updating import Then, move_on
from pse_reporting.taxonomy.models import Term
from tests.apps.helpers import remove_name

GRIP_MARKS = "Grip marks on both arms, flinches when the son visits."


def urgent_notices(user):
    route_events()
    return user.notices.filter(urgent=True).count()


def test_the_words_alone_reach_an_officer_at_once(cast, file):
    event = file(harm="none", narrative=GRIP_MARKS)
    assert list(inbox_of(cast.officer)) == [event]
    assert urgent_notices(cast.officer) == 1
    assert urgent_notices(cast.south_officer) == 0


def test_the_reporters_tag_alone_reaches_an_officer_at_once(cast, file):
    event = file("ST95", harm="none")
    assert list(inbox_of(cast.officer)) == [event]
    assert urgent_notices(cast.officer) == 1


def test_three_starter_terms_raise_the_flag(term):
    flagging = [each.code for each in Term.objects.all() if has_safeguarding_term([each])]
    assert flagging == ["ST95", "ST96", "ST97"]


def test_the_inbox_and_the_event_show_the_flag(cast, file, browser):
    event = file("ST96", harm="none")
    officer = browser(cast.officer)
    assert "Possible safeguarding" in officer.text("/inbox/")
    assert "This may be a safeguarding concern" in officer.text(f"/events/{event.pk}/")


def test_a_manager_cannot_close_it_before_an_officer_has_seen_it(cast, file):
    event = file(harm="none", narrative=GRIP_MARKS)
    with pytest.raises(ValidationError, match="safeguarding"):
        move_on(user=cast.manager, event=event, then=Then.CLOSE)


def test_an_officer_closes_it_for_good(cast, file):
    event = file(harm="none", narrative=GRIP_MARKS)
    move_on(user=cast.officer, event=event, then=Then.CLOSE)
    route_events()
    assert Event.objects.get().status == Status.CLOSED


def test_a_managers_tag_opens_a_closed_event_for_an_officer(cast, file, term):
    event = file(harm="none")
    move_on(user=cast.manager, event=event, then=Then.CLOSE)
    retag_event(user=cast.manager, event=event, add=[term("ST95")])
    assert urgent_notices(cast.officer) == 1
    assert list(inbox_of(cast.officer)) == [event]


def test_an_officers_tag_leaves_a_closed_event_closed(cast, file, term):
    event = file(harm="none")
    move_on(user=cast.manager, event=event, then=Then.CLOSE)
    retag_event(user=cast.officer, event=event, add=[term("ST95")])
    assert urgent_notices(cast.officer) == 0
    assert Event.objects.get().status == Status.CLOSED


def test_words_that_the_reporter_adds_later_reach_an_officer(cast, file):
    event = file(harm="none")
    add_to_report(report=event.report, text=GRIP_MARKS)
    assert urgent_notices(cast.officer) == 1


def test_an_import_flags_only_the_events_that_are_still_open(cast, pse):
    pse("import_reports", "id,narrative,status\n1,Grip marks seen,new\n2,Grip marks seen,closed\n")
    assert [event.reference for event in Event.objects.filter(safeguarding_concern=True)] == ["1"]


@pytest.mark.parametrize(
    ("code", "confidence", "notices"), [("ST96", 0.7, 1), ("ST96", 0.3, 0), ("ST13", 0.9, 0)]
)
def test_a_likely_suggestion_of_safeguarding_reaches_an_officer(cast, file, term, code, confidence, notices):
    event = file(harm="none")
    Reading.objects.create(event=event, suggestions=[[term(code).pk, confidence]])
    flag_suggested_concerns()
    assert urgent_notices(cast.officer) == notices
    assert inbox_of(cast.officer).count() == notices


def test_a_removed_name_does_not_stay_in_the_flagged_words(cast, file):
    event = file(harm="none", narrative="Her daughter Hope takes her money.")
    remove_name(cast.officer, event, "Hope")
    assert Event.objects.get().flagged_words == ["daughter … takes her money"]
